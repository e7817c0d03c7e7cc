"""Puzzles: the stock, the puzzles of the day, and players' tries and ratings."""
