"""Help for a player: hints during a game, and second tries at a finished one."""
