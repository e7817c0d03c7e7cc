from typing import Any

from allauth.account.models import EmailAddress
from django.contrib import auth, messages
from django.contrib.auth.views import redirect_to_login
from django.db.models import F, Subquery
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from accounts.models import User
from accounts.visitors import current_player
from games.account_management.actions import players, tokens
from games.account_management.forms import DeletionForm, TokenForm
from games.core import limits
from games.core.forms import cleaned
from games.core.refusals import unauthenticated


@require_safe
@never_cache
def settings(request: HttpRequest) -> HttpResponse:
    context: dict[str, Any] = {"token_form": TokenForm()}
    if isinstance(request.user, User):
        context |= _keys_to(request.user)
    return render(request, "account_management/settings.html", context)


@require_http_methods(["GET", "POST"])
@never_cache
def make_token(request: HttpRequest) -> HttpResponse:
    """Answers with the token itself, so that it is never kept in a session or a cookie."""
    if request.method == "GET":
        return redirect("settings")
    token = tokens.make(_member(request), cleaned(TokenForm(request.POST))["label"])
    return render(request, "account_management/token.html", {"token": token})


@require_POST
def revoke_token(request: HttpRequest, token_id: int) -> HttpResponse:
    tokens.revoke(_member(request), token_id)
    messages.success(request, _("The token no longer works."))
    return redirect("settings")


@require_POST
def mark_as_bot(request: HttpRequest) -> HttpResponse:
    is_bot = "is_bot" in request.POST
    players.mark_as_bot(_member(request), is_bot)
    marked, unmarked = _("The account is marked as a bot."), _("The account isn't a bot's now.")
    messages.success(request, marked if is_bot else unmarked)
    return redirect("settings")


@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
def delete_account(request: HttpRequest) -> HttpResponse:
    player = current_player(request)
    if player is None:
        return redirect_to_login(request.path)
    form = DeletionForm(player, request.POST if request.method == "POST" else None)
    if form.is_bound:
        limits.check_rate("deletion", player.pk)
    if not form.is_valid():
        return render(request, "account_management/delete.html", {"form": form})
    players.delete(player)
    auth.logout(request)
    messages.success(request, _("Your account has been deleted."))
    return redirect("home")


def _keys_to(user: User) -> dict[str, Any]:
    """The account's tokens and its address, a confirmed one before any other, in one query."""
    addresses = EmailAddress.objects.filter(user=user).order_by("-verified")[:1]
    rows = list(
        User.objects.filter(pk=user.pk)
        .order_by("-tokens__pk")
        .values(
            token=F("tokens__pk"),
            label=F("tokens__label"),
            created_at=F("tokens__created_at"),
            address=Subquery(addresses.values("email")),
            is_confirmed=Subquery(addresses.values("verified")),
        )
    )
    return {
        "tokens": [{**row, "pk": row["token"]} for row in rows if row["token"]],
        "address": rows[0]["address"] or user.email,
        "is_confirmed": rows[0]["is_confirmed"],
    }


def _member(request: HttpRequest) -> User:
    if not isinstance(request.user, User):
        raise unauthenticated()
    return request.user
