from django.urls import path
from django.views.generic import RedirectView

from games.leaderboards import views

urlpatterns = [
    path("leaderboards", RedirectView.as_view(pattern_name="leaderboard"), {"board": "slovoboy"}),
    path("leaderboards/<str:board>", views.leaderboard, name="leaderboard"),
]
