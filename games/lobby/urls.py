from django.urls import path

from games.lobby.views import challenges, friends, invitations, lobby

urlpatterns = [
    path("lobby", lobby.lobby, name="lobby"),
    path("lobby/seek", lobby.seek, name="seek"),
    path("friends", friends.page, name="friends"),
    path("challenges", challenges.create_challenge, name="challenge-create"),
    path("challenges/new", challenges.new_challenge, name="challenge-new"),
    path("challenges/<str:challenge_id>", invitations.invitation, name="challenge"),
    path("challenges/<str:challenge_id>/accept", invitations.accept, name="challenge-accept"),
    path("challenges/<str:challenge_id>/clock", invitations.set_clock, name="challenge-clock"),
    path("challenges/<str:challenge_id>/name", invitations.give_name, name="challenge-name"),
    path(
        "challenges/<str:challenge_id>/results.xlsx",
        invitations.download_results,
        name="challenge-results",
    ),
    path("challenges/<str:challenge_id>/cancel", invitations.cancel, name="challenge-cancel"),
]
