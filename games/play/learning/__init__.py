"""Getting better: hints, reviews, second tries at finished games, and the ladder."""
