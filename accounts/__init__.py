import games  # noqa: F401  # It keeps the old paths of moved modules working.
