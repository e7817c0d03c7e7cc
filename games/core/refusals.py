"""How any action says no. Pages, the API and the sockets all pass on the code and the message."""

from django.utils.translation import gettext as _

STATUSES = {
    "bad_request": 400,
    "unauthenticated": 401,
    "forbidden": 403,
    "not_found": 404,
    "method_not_allowed": 405,
    "game_over": 409,
    "stale_ply": 409,
    "not_your_turn": 409,
    "not_over": 409,
    "challenge_closed": 409,
    "own_challenge": 409,
    "name_taken": 409,
    "tournament_closed": 409,
    "too_large": 413,
    "repeated_cell": 422,
    "locked_cell": 422,
    "too_short": 422,
    "wrong_alphabet": 422,
    "wrong_length": 422,
    "repeated_letter": 422,
    "already_played": 422,
    "not_a_word": 422,
    "wrong_ending": 422,
    "rate_limited": 429,
    "unavailable": 503,
    "busy": 503,
}


class Refusal(Exception):
    """A request that changed nothing. The message is for a person, and says what to do."""

    def __init__(self, code: str, message: str, *, retry_after: int | None = None) -> None:
        super().__init__(code, message)
        self.code = code
        self.message = message
        self.status = STATUSES[code]
        self.retry_after = retry_after

    def as_json(self) -> dict[str, str]:
        return {"code": self.code, "message": self.message}

    @property
    def headers(self) -> dict[str, str]:
        if self.code == "unauthenticated":
            return {"WWW-Authenticate": "Bearer"}
        return {"Retry-After": str(self.retry_after)} if self.retry_after else {}


def unauthenticated() -> Refusal:
    return Refusal("unauthenticated", _("Sign in, or send a valid token."))


def unavailable() -> Refusal:
    message = _("The site is having trouble. Try again in a few seconds.")
    return Refusal("unavailable", message, retry_after=3)
