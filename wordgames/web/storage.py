from whitenoise.storage import CompressedManifestStaticFilesStorage


class StaticStorage(CompressedManifestStaticFilesStorage):
    """Names each file by its content, imports included, so no release meets a stale script."""

    support_js_module_import_aggregation = True
    max_post_process_passes = 12  # One pass for each link in the longest chain of imports.
