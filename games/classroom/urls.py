from django.urls import include, path

from games.classroom.views import clubs, joining, leading

of_one = [
    path("cards", leading.print_cards, name="club-cards"),
    path("erase", leading.erase, name="club-erase"),
    path("leave", clubs.leave, name="club-leave"),
    path("members/<int:member_id>", leading.member, name="club-member"),
    path("move", leading.move, name="club-move"),
    path("progress", leading.progress_table, name="club-progress"),
    path("progress.xlsx", leading.download_progress, name="club-progress-download"),
    path("projector", leading.projector, name="club-projector"),
]

urlpatterns = [
    path("join", joining.enter_code, name="enter-code"),
    path("join/<str:code>", joining.join, name="club-join"),
    path("clubs", clubs.own_clubs, name="clubs"),
    path("clubs/family", clubs.found_for_family, name="club-family"),
    path("clubs/<str:club_id>", clubs.club, name="club"),
    path("clubs/<str:club_id>/", include(of_one)),
]
