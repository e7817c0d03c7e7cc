from django import forms
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from accounts.visitors import current_player
from games.core.forms import cleaned
from games.leaderboards import queries
from games.leaderboards.boards import BOARDS, board_named


class PageForm(forms.Form):
    page = forms.IntegerField(required=False, min_value=1, max_value=queries.LAST_PAGE)


@require_safe
def leaderboard(request: HttpRequest, board: str = "") -> HttpResponse:
    shown = board_named(board) if board else queries.liveliest()
    number = cleaned(PageForm(request.GET))["page"] or 1
    page = queries.page(shown, number)
    player = current_player(request)
    own, needs = None, []
    if player and not player.is_guest and not player.is_bot:
        own = next((row for row in page.rows if row.standing.user == player), None)
        own = own or queries.row_of(shown, player)
        needs = [] if own else shown.needs(player)
    context = {
        "boards": BOARDS.values(),
        "board": shown,
        "number": number,
        "page": page,
        "newcomers": queries.newcomers(shown, page, number),
        "own": own,
        "needs": needs,
        "page_title": shown.title,
        "page_description": shown.rule,
    }
    return render(request, "leaderboards/board.html", context)
