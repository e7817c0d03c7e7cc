from django.urls import path

from games.leaderboards import views

urlpatterns = [
    path("leaderboards", views.leaderboard, name="leaderboards"),
    path("leaderboards/<str:board>", views.leaderboard, name="leaderboard"),
]
