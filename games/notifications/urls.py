from django.urls import path

from games.notifications import views

urlpatterns = [
    path("notifications", views.bell, name="notifications"),
    path("notifications/read", views.read_all, name="notifications-read"),
    path("settings/notifications", views.delivery, name="notification-settings"),
    path("unsubscribe/<str:key>", views.unsubscribe, name="unsubscribe"),
]
