import posixpath
import re
from functools import cache
from pathlib import Path

from django import template
from django.contrib.staticfiles import finders
from django.templatetags.static import static
from django.utils.html import format_html, format_html_join

register = template.Library()

_IMPORT = re.compile(r'^import\b[^;]*?"(\.[^"]+)";', re.MULTILINE)


@register.simple_tag
def module(path: str) -> str:
    """A page's script, with all its imports named at once, so that no request awaits another."""
    preloads = format_html_join(
        "",
        '<link rel="modulepreload" href="{}">',
        [(static(imported),) for imported in sorted(_imports(path))],
    )
    return format_html('<script type="module" src="{}"></script>{}', static(path), preloads)


@cache
def _imports(path: str) -> frozenset[str]:
    source = Path(str(finders.find(path))).read_text(encoding="utf-8")
    direct = {
        posixpath.normpath(posixpath.join(posixpath.dirname(path), name))
        for name in _IMPORT.findall(source)
    }
    return frozenset(direct).union(*map(_imports, direct))
