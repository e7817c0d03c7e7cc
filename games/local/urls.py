from django.urls import path, re_path

from games.local import views

urlpatterns = [
    re_path(r"^local/(?P<kind>slovoboy|bulls)$", views.game, name="local"),
    path("local/identity", views.identity),
    path("offline/words.<slug:version>.json", views.words, name="local-words"),
]
