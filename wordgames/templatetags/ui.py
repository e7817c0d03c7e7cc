"""Small parts that any page may use."""

from datetime import datetime
from typing import Any
from urllib.parse import urlencode

import segno
from django import template
from django.forms import BoundField
from django.template import RequestContext
from django.templatetags.static import static
from django.utils.encoding import escape_uri_path
from django.utils.html import format_html, json_script
from django.utils.safestring import mark_safe
from django.utils.translation import gettext as _

from games.core import days
from games.core.origins import shared_origin
from games.play.kinds import KINDS
from wordgames.site import catalogue

register = template.Library()
register.simple_tag(catalogue.url, name="catalogue_url")


@register.simple_tag
def icon(name: str) -> str:
    """A decorative icon from site/icons.html."""
    return format_html(
        '<svg class="icon" viewBox="0 0 24 24" aria-hidden="true"><use href="#icon-{}"/></svg>',
        name,
    )


@register.simple_tag
def link_row(sign: str, title: str, note: str) -> str:
    """What goes inside a link in a list: an icon, two lines of text and an arrow."""
    row = '{}<span class="grow"><b>{}</b><small>{}</small></span>{}'
    return format_html(row, icon(sign), title, note, icon("right"))


@register.simple_tag(takes_context=True)
def href(context: RequestContext, url: str) -> str:
    """A link's attributes, marked if it leads to this very page."""
    is_current = url == escape_uri_path(context.request.path)
    return format_html('href="{}" aria-current="page"' if is_current else 'href="{}"', url)


@register.simple_tag(takes_context=True)
def this_page(context: RequestContext) -> str:
    """An address that shows this page again. An answer to a form has none but the form's page."""
    request = context.request
    if request.method != "POST":
        return request.get_full_path()
    return request.headers.get("Referer", "/")


@register.simple_tag(takes_context=True)
def come_back(context: RequestContext) -> str:
    """The query that returns the player to where they were, once they have signed in or up."""
    request = context.request
    if request.path.startswith("/accounts/") or request.method == "POST":
        page = request.GET.get("next") or context.get("redirect_field_value")
    else:
        page = request.get_full_path()
    return f"?{urlencode({'next': page})}" if page and page != "/" else ""


@register.inclusion_tag("site/field.html")
def labelled(field: BoundField, label: str, help_text: str = "") -> dict[str, Any]:
    """A field of a library's form, in our own words."""
    field.label, field.help_text = label, help_text
    attributes = field.field.widget.attrs
    attributes.pop("placeholder", None)
    attributes["autofocus"] = field.name == next(iter(field.form.errors), None)
    return {"field": field}


@register.simple_tag(takes_context=True)
def preview_picture(context: RequestContext, name: str) -> str:
    """The address at which a chat finds one of the pictures that tools/previews.py draws."""
    return shared_origin(context.request) + static(f"previews/{name or 'site'}.png")


@register.simple_tag
def kinds_script() -> str:
    """The games' names and icons, for js/lib/dom.js."""
    table = {name: {"title": str(kind.title), "icon": kind.icon} for name, kind in KINDS.items()}
    return json_script(table, "kinds")


@register.filter
def moment(at: datetime) -> str:
    """In the site's zone, and named so, until js/lib/i18n.js puts it in the reader's own."""
    return format_html('<time datetime="{}">{}</time>', at.isoformat(), days.spoken(at))


@register.simple_tag
def qr(link: str) -> str:
    """Dark on white in both themes, which is what cameras expect."""
    drawing = segno.make(link, error="m", micro=False).svg_inline(
        omitsize=True, light="#fff", border=3, svgclass=None, lineclass=None
    )
    label = _("QR code of the link")
    return format_html(
        '<div class="qr" role="img" aria-label="{}">{}</div>', label, mark_safe(drawing)
    )
