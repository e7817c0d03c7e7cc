from django.urls import path

from games.account_management import export
from games.account_management.views import guests, settings

urlpatterns = [
    path("key/<str:code>", guests.open_key, name="open-key"),
    path("key", guests.confirm_key, name="confirm-key"),
    path("leave", guests.leave_device, name="leave-device"),
    path("export/account.json", export.download, name="export-account"),
    path("settings/name", guests.choose_name, name="choose-name"),
    path("settings/link", guests.own_key, name="own-key"),
    path("settings", settings.settings, name="settings"),
    path("settings/tokens", settings.make_token, name="token-make"),
    path("settings/tokens/<int:token_id>/revoke", settings.revoke_token, name="token-revoke"),
    path("settings/bot", settings.mark_as_bot, name="bot-mark"),
    path("settings/delete", settings.delete_account, name="account-delete"),
]
