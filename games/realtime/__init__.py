"""Sockets, and how messages reach them. Nothing here knows of games."""
