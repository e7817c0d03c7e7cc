"""What the engines say of a game once it is played."""
