"""Getting better: hints, second tries at finished games, and the ladder of opponents."""
