"""The parts of `dealer`: letters, a forecast, a search, played-out games, and steering."""
