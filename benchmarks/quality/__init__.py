"""How well the engines play and deal, and how rightly words are judged and read."""
