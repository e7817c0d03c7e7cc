from django.contrib import admin
from django.urls import include, path
from django.utils.functional import lazy

from games.core.identity import site_name
from wordgames.ops import first_admin, health

admin.site.site_header = admin.site.site_title = lazy(site_name, str)()

handler500 = "wordgames.web.error_pages.server_error"

urlpatterns = [
    path("healthz", health.healthz),
    path("first-admin/key/<str:key>", first_admin.page, name="first-admin"),
    path("admin/", admin.site.urls),
    path("accounts/", include("allauth.urls")),
    path("", include("accounts.urls")),
    path("", include("games.api.urls")),
    path("", include("games.play.urls")),
    path("", include("games.local.urls")),
    path("", include("games.puzzles.urls")),
    path("", include("games.daily.urls")),
    path("", include("games.lobby.urls")),
    path("", include("games.notifications.urls")),
    path("", include("games.classroom.urls")),
    path("", include("games.tournaments.urls")),
    path("", include("games.leaderboards.urls")),
    path("", include("games.records.urls")),
    path("", include("games.guestbook.urls")),
    path("", include("games.account_management.urls")),
    path("", include("wordgames.ownership.urls")),
    path("", include("wordgames.site.urls")),
]
