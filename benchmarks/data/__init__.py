"""Programs that make the data that ships: boards, puzzles and weights."""
