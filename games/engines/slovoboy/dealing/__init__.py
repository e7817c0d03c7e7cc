"""The dealer's search, and what steers it from real games."""
