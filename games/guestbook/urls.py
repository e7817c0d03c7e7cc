from django.urls import path

from games.guestbook import views

urlpatterns = [path("guestbook", views.guestbook, name="guestbook")]
