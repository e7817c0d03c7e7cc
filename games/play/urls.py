from django.urls import path, re_path

from games.play import views

urlpatterns = [
    path("play", views.play, name="play"),
    path("play/as-guest", views.as_guest),
    path("next-game", views.next_game, name="next-game"),
    path("games/<str:game_id>", views.game, name="game"),
    re_path(r"^(?P<kind>slovoboy|bulls)/lesson$", views.lesson, name="lesson"),
    path("bulls/past", views.past_words, name="past-words"),
    path("bulls/solver", views.solver, name="solver"),
]
