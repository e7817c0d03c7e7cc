import re
from typing import Any

from django.core.files.base import ContentFile
from whitenoise.storage import CompressedManifestStaticFilesStorage

# Only comments that have their lines to themselves, so there is no need to parse the code.
_COMMENT = re.compile(rb"^ *(?:/\*(?:(?!\*/)[\s\S])*\*/|//.*)\n", re.MULTILINE)
_INDENT = re.compile(rb"^ +", re.MULTILINE)


class StaticStorage(CompressedManifestStaticFilesStorage):
    """Names each file by its content, imports included, so no release meets a stale script."""

    support_js_module_import_aggregation = True
    max_post_process_passes = 12  # One pass for each link in the longest chain of imports.

    def _save(self, name: str, content: Any) -> str:
        """The site's own scripts and styles are sent without comments or indents."""
        if name.replace("\\", "/").startswith(("js/", "css/")) and name.endswith((".js", ".css")):
            content.seek(0)
            content = ContentFile(_INDENT.sub(b"", _COMMENT.sub(b"", content.read())))
        return str(super()._save(name, content))
