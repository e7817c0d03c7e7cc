from django.contrib import admin
from django.urls import include, path

from wordgames import health

urlpatterns = [
    path("healthz", health.healthz),
    path("admin/", admin.site.urls),
    path("accounts/", include("allauth.urls")),
    path("", include("accounts.urls")),
    path("", include("games.api.urls")),
    path("", include("games.play.urls")),
    path("", include("games.lobby.urls")),
    path("", include("games.leaderboards.urls")),
    path("", include("games.records.urls")),
    path("", include("games.guestbook.urls")),
    path("", include("games.membership.urls")),
    path("", include("wordgames.pages")),
]
