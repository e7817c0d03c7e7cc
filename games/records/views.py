from typing import Any

from django.contrib.auth.views import redirect_to_login
from django.http import HttpRequest, HttpResponse, HttpResponseBase, StreamingHttpResponse
from django.shortcuts import render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from accounts.models import User
from accounts.visitors import current_player
from games.clubs.naming import Names
from games.core import limits, spreadsheets
from games.core.origins import origin_of
from games.play.bulls import daily
from games.play.kinds import KINDS
from games.play.kinds.opponents import SLOVOBOY
from games.play.learning import ladder
from games.records import charts, export, history, listing, queries
from games.records.forms import FilterForm
from games.records.progress import progress_of
from games.social import queries as social

LATEST_GAMES = 10


@require_safe
def profile(request: HttpRequest, name: str) -> HttpResponse:
    subject, reader = queries.player_named(name), current_player(request)
    tallies = queries.tallies(subject)
    rated = [
        {
            "kind": KINDS[kind],
            "rating": rating,
            "score": tallies[kind].score,
            "graph": rating.games and charts.rating_graph(queries.rating_changes(subject, kind)),
        }
        for kind, rating in queries.ratings(subject).items()
    ]
    progress = progress_of(subject, reader)
    context = {
        **_history(subject, reader, history.Filter(), LATEST_GAMES),
        "form": FilterForm(),
        "rated": rated,
        "solo": tallies["bulls"],
        "bars": charts.guess_bars(tallies["bulls"]),
        "progress": progress,
        "opponents": SLOVOBOY,
        "next_opponent": reader == subject and ladder.next_for(subject),
        "skill_graph": charts.rating_graph(progress.skill),
        "guesses_graph": progress.guesses[1:] and charts.rating_graph(progress.guesses, 1, 1),
        "streak": daily.streak(subject.pk),
        "versus": reader and reader != subject and queries.score_between(reader, subject),
        "relation": reader and reader != subject and social.relation(reader, subject),
        "may_challenge": subject.is_active and social.may_challenge(reader, subject),
        "page_title": subject.shown_name,
        "page_description": _("Ratings, statistics and games."),
    }
    return render(request, "records/profile.html", context)


@require_safe
def games(request: HttpRequest, name: str) -> HttpResponse:
    subject = queries.player_named(name)
    return _games(request, subject, _("Games of %(name)s") % {"name": subject.shown_name})


@require_safe
@never_cache
def own_games(request: HttpRequest) -> HttpResponse:
    """A pupil has no profile to find them under."""
    player = current_player(request)
    return _games(request, player, _("My games")) if player else redirect_to_login(request.path)


def _games(request: HttpRequest, subject: User, title: str) -> HttpResponse:
    form = FilterForm(request.GET)
    wanted = form.as_filter()
    context = {
        **_history(subject, current_player(request), wanted, history.PAGE),
        "form": form,
        "wanted": wanted,
        "is_filtered": wanted != history.Filter(),
        "page_title": title,
    }
    return render(request, "records/games.html", context)


@require_safe
@never_cache
def download(request: HttpRequest, suffix: str) -> HttpResponseBase:
    player = current_player(request)
    if player is None:
        return redirect_to_login(request.path)
    limits.check_rate("exports", player.pk)
    if suffix == "xlsx":
        rows = export.sheet(player, origin_of(request))
        return spreadsheets.download("wordgames.xlsx", {"games": rows})
    form = export.FORMATS[suffix]
    headers = {
        "Content-Disposition": f'attachment; filename="wordgames.{suffix}"',
        # GZipMiddleware would pack each chunk apart, and browsers stop after the first.
        "Content-Encoding": "identity",
    }
    chunks = export.stream(player, form, origin_of(request))
    return StreamingHttpResponse(chunks, content_type=form.content_type, headers=headers)


def _history(
    subject: User, reader: User | None, wanted: history.Filter, size: int
) -> dict[str, Any]:
    page, names = history.page(subject, reader, wanted, size), Names.read_by(reader)
    return {
        "subject": subject,
        "lines": [listing.line(played, subject, names) for played in page.games],
        "older": page.next_before,
    }
