"""Puzzles: judging a try exactly, and finding positions that make good ones."""
