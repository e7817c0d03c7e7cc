"""The site's name, its owner's contact and their notice."""

from typing import Any

from django import template
from django.template import Context
from django.utils import translation
from django.utils.html import format_html
from django.utils.safestring import mark_safe

from games.core import identity
from wordgames.ownership import notices

register = template.Library()
register.simple_tag(identity.site_name, name="site_name")
register.simple_tag(identity.contact, name="site_contact")


@register.filter
def with_site_name(title: str) -> str:
    """For a title that has been rendered, and so escaped, already."""
    if title.strip():
        return format_html("{} · {}", mark_safe(title), identity.site_name())
    return format_html("{}", identity.site_name())


@register.inclusion_tag("ownership/notice.html", takes_context=True)
def site_notice(context: Context) -> dict[str, Any]:
    request = context.get("request")
    return {"notice": request and notices.shown_to(request, translation.get_language() or "")}
