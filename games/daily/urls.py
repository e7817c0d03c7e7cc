from django.urls import path

from games.daily import views

urlpatterns = [
    path("daily", views.landing, name="daily"),
    path("daily/reminder", views.choose_reminder, name="daily-reminder"),
    path("daily/<str:game_id>", views.landing, name="daily-result"),
]
