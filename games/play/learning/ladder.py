"""Where a player stands among СловоБой's opponents."""

from django.db.models import F, QuerySet

from accounts.models import User
from games.play.kinds import opponent_in
from games.play.kinds.opponents import SLOVOBOY, Opponent
from games.play.models import Result, Seat, Source


def above(opponent: Opponent) -> Opponent | None:
    return next((each for each in SLOVOBOY if each.rating > opponent.rating), None)


def next_for(player: User | None) -> Opponent:
    """The one whom the player last met or, if they won unaided, the next one up. Whoever has
    reached too high without winning goes back to the step above their best."""
    last = met_by(player).annotate(aided=F("game__assisted")).order_by("-id").first()
    if not (last and (opponent := opponent_in(last))):
        return SLOVOBOY[0]
    if last.result == Result.LOSS:
        return (not last.aided and above(opponent)) or opponent
    beaten = beaten_by(player)
    best = next((each for each in reversed(SLOVOBOY) if each in beaten), None)
    step = above(best) if best else SLOVOBOY[0]
    return step if step and step.rating < opponent.rating else opponent


def beaten_by(player: User | None) -> set[Opponent | None]:
    lost = met_by(player).filter(result=Result.LOSS, game__assisted=False)
    return {opponent_in(Seat(**row)) for row in lost.values("kind", "level", "opponent").distinct()}


def met_by(player: User | None) -> QuerySet[Seat]:
    """The computer's seats in the player's games, but for those played on, or on a device."""
    if player is None:
        return Seat.objects.none()
    seats = Seat.objects.filter(game__seats__user=player, game__played_on=False)
    return seats.filter(kind="slovoboy", level__isnull=False).exclude(game__source=Source.LOCAL)
