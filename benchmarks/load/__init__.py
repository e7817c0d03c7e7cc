"""The site under load, on PostgreSQL and Redis. docs/scaling.md has the method and the figures."""
