"""Changes to a player that reach into several apps."""
