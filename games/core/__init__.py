"""What every app stands on, and that knows nothing of players or games."""
