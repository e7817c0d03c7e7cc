from pathlib import PurePath
from typing import Any

import rcssmin
import rjsmin
from django.core.files.base import ContentFile
from whitenoise.storage import CompressedManifestStaticFilesStorage

_MINIFIERS = {("js", ".js"): rjsmin.jsmin, ("css", ".css"): rcssmin.cssmin}


class StaticStorage(CompressedManifestStaticFilesStorage):
    """Names each file by its content, imports included, so no release meets a stale script."""

    support_js_module_import_aggregation = True
    max_post_process_passes = 12  # One pass for each link in the longest chain of imports.

    def _save(self, name: str, content: Any) -> str:
        """The site's own scripts and styles are minified."""
        path = PurePath(name)
        if minify := _MINIFIERS.get((path.parts[0], path.suffix)):
            content.seek(0)
            content = ContentFile(minify(content.read()))
        return str(super()._save(name, content))
