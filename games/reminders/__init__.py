"""What players are told about their games. A move in a live game costs nothing here."""
