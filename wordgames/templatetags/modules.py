import posixpath
import re
from functools import cache
from pathlib import Path

from django import template
from django.contrib.staticfiles import finders
from django.templatetags.static import static
from django.utils.html import format_html, format_html_join
from django.utils.safestring import SafeString

register = template.Library()

_IMPORT = re.compile(r'^import\b[^;]*?"(\.[^"]+)";', re.MULTILINE)


@register.simple_tag
def module(path: str) -> str:
    """A page's script, with all its imports named at once, so that no request awaits another."""
    script = format_html('<script type="module" src="{}"></script>', static(path))
    return script + _preloads(_imports(path))


@register.simple_tag
def preloads(*paths: str) -> str:
    """Scripts that the page will start by itself, with their imports."""
    return _preloads(frozenset(paths).union(*map(_imports, paths)))


def _preloads(paths: frozenset[str]) -> SafeString:
    link = '<link rel="modulepreload" href="{}">'
    return format_html_join("", link, [(static(path),) for path in sorted(paths)])


@cache
def _imports(path: str) -> frozenset[str]:
    source = Path(str(finders.find(path))).read_text(encoding="utf-8")
    direct = {
        posixpath.normpath(posixpath.join(posixpath.dirname(path), name))
        for name in _IMPORT.findall(source)
    }
    return frozenset(direct).union(*map(_imports, direct))
