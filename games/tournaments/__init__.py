"""Arenas, round robins and marathons. They start games, and hear of their ends by signal."""
