from django.urls import path

from games.membership import views

urlpatterns = [
    path("settings", views.settings, name="settings"),
    path("settings/tokens", views.make_token, name="token-make"),
    path("settings/tokens/<int:token_id>/revoke", views.revoke_token, name="token-revoke"),
    path("settings/bot", views.mark_as_bot, name="bot-mark"),
    path("settings/delete", views.delete_account, name="account-delete"),
]
