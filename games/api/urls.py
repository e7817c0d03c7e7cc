from django.urls import path
from django.views.generic import RedirectView

from games.api.reference import reference
from games.api.root import api

urlpatterns = [
    path("api/", reference, name="api-docs"),
    path("api/v1/docs", RedirectView.as_view(pattern_name="api-docs")),
    path("api/v1/", api.urls),
]
