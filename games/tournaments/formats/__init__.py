"""Each format's pairing and ranking, as pure functions. A player is just a number here."""
