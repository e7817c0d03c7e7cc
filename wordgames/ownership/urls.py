from django.urls import path

from wordgames.ownership import views
from wordgames.ownership.models import Page

urlpatterns = [
    path(name, views.page, {"name": name}, name=f"{name}-page") for name in Page.Name.values
]
