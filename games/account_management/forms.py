from typing import Any

from allauth.account import forms as account_forms
from allauth.account.adapter import get_adapter
from django import forms
from django.core.exceptions import ValidationError
from django.utils.translation import gettext_lazy as _

from accounts.models import User
from games.account_management.actions import tokens


class TokenForm(forms.Form):
    label = forms.CharField(label=_("What the token is for"), max_length=60, required=False)


class DeletionForm(forms.Form):
    password = forms.CharField(
        label=_("Your password"),
        strip=False,
        widget=forms.PasswordInput({"autocomplete": "current-password"}),
    )

    def __init__(self, user: User, *args: Any) -> None:
        super().__init__(*args)
        self.user = user
        if not user.has_usable_password():
            del self.fields["password"]

    def clean_password(self) -> None:
        if not self.user.check_password(self.cleaned_data["password"]):
            raise ValidationError(_("That isn't your password. Nothing was deleted."))


class _OffersToRevokeTokens(forms.Form):
    """Whoever knew the old password may have made a token, which a new password doesn't stop."""

    user: User
    revoke_tokens = forms.BooleanField(
        label=_("Revoke my API tokens too"),
        help_text=_("Do this if somebody else may have known the password."),
        required=False,
    )

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        if not (self.user and self.user.tokens.exists()):
            del self.fields["revoke_tokens"]

    def _revoke_if_asked(self) -> None:
        if self.cleaned_data.get("revoke_tokens"):
            for token in self.user.tokens.all():
                tokens.revoke(self.user, token.pk)


class ChangePasswordForm(_OffersToRevokeTokens, account_forms.ChangePasswordForm):
    def save(self) -> None:
        super().save()
        self._revoke_if_asked()


class ResetPasswordKeyForm(_OffersToRevokeTokens, account_forms.ResetPasswordKeyForm):
    def save(self) -> None:
        super().save()
        self._revoke_if_asked()
        get_adapter().forget_failed_sign_ins(self.user)
