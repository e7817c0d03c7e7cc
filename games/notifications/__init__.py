"""Telling a player something: under the bell, by web push and by e-mail."""
