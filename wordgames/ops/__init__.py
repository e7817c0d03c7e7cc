"""Running a site: health, metrics, logs, the one-process server and moving data."""
