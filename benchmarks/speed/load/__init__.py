"""The site under load, on PostgreSQL and Redis. docs/benchmarks.md has the method."""
