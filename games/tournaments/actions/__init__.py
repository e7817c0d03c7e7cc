"""All writes to tournaments.

Whatever pairs players locks the tournament, and then entrants who are free. The end of a game has
the game's lock and takes its entrants', but never the tournament's, so no move waits for pairing.
And so nothing that holds a tournament's lock may ask for a running game's.
"""
