from django.urls import include, path

from games.tournaments import views

of_one = [
    path("calendar.ics", views.calendar_file, name="tournament-calendar"),
    path("projector", views.projector, name="tournament-projector"),
    path("results", views.full_results, name="tournament-results"),
    path("results.xlsx", views.download, name="tournament-download"),
    *(path(each, views.act, {"action": each}, name=f"tournament-{each}") for each in views.ACTIONS),
]

urlpatterns = [
    path("clubs/<str:club_id>/weekly", views.weekly_of_club, name="club-weekly"),
    path("tournaments", views.listing, name="tournaments"),
    path("tournaments/new", views.new, name="tournament-new"),
    path("tournaments/<str:tournament_id>", views.page, name="tournament"),
    path("tournaments/<str:tournament_id>/", include(of_one)),
]
