"""The text of the owner's pages: Markdown, theirs or the default."""

from datetime import timedelta

from django.conf import settings
from django.template.loader import render_to_string
from django.utils import translation
from django.utils.safestring import SafeString, mark_safe
from django.utils.translation import ngettext

from games.account_management.actions import guests
from games.lobby import actions as lobby
from games.notifications import actions as notifications
from games.social import actions as social
from wordgames.ownership.models import Page


def default_text(name: str, language: str) -> str:
    """Its durations are those that the code keeps to."""
    periods = {
        "guest_with_games": guests.KEPT_WITH_GAMES,
        "guest_without_games": guests.KEPT_WITHOUT_GAMES,
        "notifications": notifications.KEPT_FOR,
        "challenges": lobby.KEPT_FOR,
        "friend_requests": social.REQUESTS_WINDOW,
        "session": timedelta(seconds=settings.SESSION_COOKIE_AGE),
        "csrf": timedelta(seconds=settings.CSRF_COOKIE_AGE),
        "preferences": timedelta(seconds=settings.LANGUAGE_COOKIE_AGE),
    }
    with translation.override(language):
        days = {key: _days(period.days) for key, period in periods.items()}
        text = render_to_string(f"ownership/defaults/{name}.{language}.md", days)
    return text.strip().replace("\n  ", " ")  # The owner's editor does its own wrapping.


def html_of(name: str, language: str) -> SafeString:
    from markdown_it import MarkdownIt  # Slow to load, and every process imports this module.

    own = Page.objects.filter(name=name).values_list(f"text_{language}", flat=True).first()
    # It escapes HTML, and makes no link to javascript: and the like.
    markdown = MarkdownIt("js-default").disable("image")
    return mark_safe(markdown.render(own or default_text(name, language)))


def _days(count: int) -> str:
    return ngettext("%(count)d day", "%(count)d days", count) % {"count": count}
