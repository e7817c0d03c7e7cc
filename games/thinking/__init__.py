"""Engines' work, shared fairly among players and kept off the web side. Start at `jobs`."""
