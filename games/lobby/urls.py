from django.urls import path

from games.lobby.views import challenges, friends, lobby

urlpatterns = [
    path("lobby", lobby.lobby, name="lobby"),
    path("lobby/seek", lobby.seek, name="seek"),
    path("friends", friends.page, name="friends"),
    path("challenges", challenges.create_challenge, name="challenge-create"),
    path("challenges/new", challenges.new_challenge, name="challenge-new"),
    path("challenges/<str:challenge_id>", challenges.invitation, name="challenge"),
    path("challenges/<str:challenge_id>/accept", challenges.accept, name="challenge-accept"),
    path(
        "challenges/<str:challenge_id>/results.xlsx",
        challenges.download_results,
        name="challenge-results",
    ),
    path("challenges/<str:challenge_id>/cancel", challenges.cancel, name="challenge-cancel"),
]
