"""What happens in a game, told to apps that `play` knows nothing of.

Those with a `match` are sent inside the game's transaction, with its row locked, so a receiver's
writes stand or fall with the move. Work outside the database must wait for the commit.
"""

from django.dispatch import Signal

game_started = Signal()
"""`match`."""

slow_turn_started = Signal()
"""`match`: for every turn of a slow game, the first included."""

clock_started = Signal()
"""`match`, `seat`: this seat has opened a game that was waiting only for it."""

game_ended = Signal()
"""`match`, `by`: the person whose move or resignation ended it, if any. The result and the ratings
are stored, and the players are locked if the game counts for anything."""

rematch_changed = Signal()
"""`match`: an offer has been made, taken or withdrawn, or has lapsed."""

game_discarded = Signal()
"""`game_id`: it was running and can't be read, so it has been called off."""
