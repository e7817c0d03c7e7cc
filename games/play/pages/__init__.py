"""The pages of games, lessons and the solver."""
