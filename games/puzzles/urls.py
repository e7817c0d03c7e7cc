from django.urls import path, re_path

from games.puzzles import views

urlpatterns = [
    path("puzzles", views.hub, name="puzzles"),
    path("puzzles/next", views.next_puzzle, name="next-puzzle"),
    re_path(r"^puzzles/daily/(?P<kind>slovoboy|bulls)$", views.daily, name="daily-puzzle"),
    path("puzzles/<str:puzzle_id>", views.puzzle, name="puzzle"),
]
