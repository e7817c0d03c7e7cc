from django import template
from django.utils.html import format_html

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
