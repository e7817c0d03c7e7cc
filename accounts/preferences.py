"""Small choices, such as the language: kept in cookies for anybody, and in the account if any."""

from collections.abc import Mapping

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.utils.translation import gettext as _

from accounts.models import User
from games.core.refusals import Refusal

# The first of each is the default; an empty language follows the browser.
CHOICES = {
    "language": ("", *(code for code, _name in settings.LANGUAGES)),
    "theme": ("auto", "light", "dark"),
    "sound": ("on", "off"),
    "colours": ("standard", "colour-blind"),
    "clock": ("on", "off"),  # Against the computer.
    "challenges": ("everyone", "friends", "nobody"),
    "phrases": ("on", "off"),
}
# Others' requests depend on these, so a cookie, which may be the last player's, has no say.
_ACCOUNTS_OWN = {"challenges", "phrases"}


def _cookie(name: str) -> str:
    return settings.LANGUAGE_COOKIE_NAME if name == "language" else name


def read(cookies: Mapping[str, str], player: User | None) -> dict[str, str]:
    saved = player.preferences if player else {}
    chosen = {name: saved.get(name, cookies.get(_cookie(name))) for name in CHOICES}
    return {
        name: value if value in CHOICES[name] else CHOICES[name][0]
        for name, value in chosen.items()
    }


def save(request: HttpRequest, response: HttpResponse, player: User | None) -> None:
    """Keep those preferences that the request's form names."""
    chosen = {name: str(request.POST[name]) for name in CHOICES if name in request.POST}
    keep(player, chosen)
    for name in chosen.keys() - _ACCOUNTS_OWN:
        response.set_cookie(
            _cookie(name),
            chosen[name],
            max_age=settings.LANGUAGE_COOKIE_AGE,
            samesite="Lax",
            secure=settings.SESSION_COOKIE_SECURE,
        )


def keep(player: User | None, chosen: Mapping[str, str]) -> None:
    for name, value in chosen.items():
        if value not in CHOICES.get(name, ()):
            message = _("There is no such choice of “%(name)s”.")
            raise Refusal("bad_request", message % {"name": ascii(name)[1:-1][:40]})
    if player:
        player.preferences |= chosen
        player.save(update_fields=["preferences"])
