from django.urls import path, re_path
from django.views.generic import TemplateView

from wordgames.site import catalogue, offline, views, web_app

urlpatterns = [
    path("", views.home, name="home"),
    re_path(r"^(?P<kind>slovoboy|bulls)$", views.about, name="about"),
    path("install", TemplateView.as_view(template_name="site/install.html"), name="install"),
    path("offline", offline.hub, name="offline"),
    path("offline/page.<slug:version>", offline.copy, name="offline-copy"),
    path("manifest.webmanifest", web_app.manifest, name="manifest"),
    path("service-worker.js", web_app.service_worker),
    path("favicon.ico", web_app.favicon),
    path(
        "robots.txt",
        TemplateView.as_view(template_name="site/robots.txt", content_type="text/plain"),
    ),
    path("i18n/<slug:language>.<slug:version>.js", catalogue.catalogue, name="catalogue"),
]
