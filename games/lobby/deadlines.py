from games.downtime import answers
from games.downtime.models import Outage
from games.lobby.models import Challenge

answers.records("lobby.Challenge.made_at", "lobby.Challenge.closed_at", "lobby.Seek.since")


@answers.moves("lobby.Challenge.expires_at")
def move_challenges(outage: Outage) -> None:
    """Closed and lapsed ones too, since the purge counts from this."""
    outage.move(Challenge.objects.all(), "expires_at")
