from django.urls import path, re_path
from django.views.generic import TemplateView

from wordgames.site import catalogue

page = TemplateView.as_view(template_name="base.html")

urlpatterns = [
    path("", page, name="home"),
    re_path(r"^(?P<kind>slovoboy|bulls)$", page, name="about"),
    path("i18n/<slug:language>.<slug:version>.js", catalogue.catalogue, name="catalogue"),
]
