"""What any page may show of the day's word among people."""

from typing import Any

from django import template
from django.template import RequestContext

from accounts.models import translated
from games.daily import reminders, scores

register = template.Library()
register.filter(translated)


@register.inclusion_tag("daily/scores.html", takes_context=True)
def daily_scores(context: RequestContext) -> dict[str, Any]:
    """Today's row of each of the player's clubs, and of their friends."""
    player = context["player"]
    return {
        "circles": scores.today(player),
        "asks_name": not (player.has_chosen_name or player.is_pupil),
        "back": context.request.path,
    }


@register.inclusion_tag("daily/reminder.html", takes_context=True)
def daily_reminder(context: RequestContext) -> dict[str, Any]:
    return {
        "chosen": reminders.hour_of(context["player"]),
        "can_reach": reminders.can_reach(context["player"]),
        "hours": reminders.HOURS,
        "usual": reminders.USUAL_HOUR,
        "back": context.request.path,
    }


@register.simple_tag(takes_context=True)
def has_table(context: RequestContext) -> bool:
    return scores.clubs_of(context["player"]).exists()
