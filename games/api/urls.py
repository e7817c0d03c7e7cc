from django.urls import path

from games.api.root import api

urlpatterns = [path("api/v1/", api.urls)]
