from django.urls import path

from games.lobby import friends, views

urlpatterns = [
    path("lobby", views.lobby, name="lobby"),
    path("lobby/seek", views.seek, name="seek"),
    path("friends", friends.page, name="friends"),
    path("challenges", views.create_challenge, name="challenge-create"),
    path("challenges/new", views.new_challenge, name="challenge-new"),
    path("challenges/<str:challenge_id>", views.invitation, name="challenge"),
    path("challenges/<str:challenge_id>/accept", views.accept, name="challenge-accept"),
    path(
        "challenges/<str:challenge_id>/results.xlsx",
        views.download_results,
        name="challenge-results",
    ),
    path("challenges/<str:challenge_id>/cancel", views.cancel, name="challenge-cancel"),
]
