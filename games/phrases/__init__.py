"""Fixed phrases between a game's players. There is no free text, so nothing to moderate."""
