import csv
import io
import json

import pytest
from asgiref.sync import async_to_sync
from django.utils import timezone
from openpyxl import load_workbook

from games.core import spreadsheets
from games.records import export
from tests.support.games import begin
from tests.support.played import MISSES, beat, guest_at, member, miss, solve

# Each batch gives its connection back, which a test's own transaction wouldn't survive.
pytestmark = pytest.mark.django_db(transaction=True)


@async_to_sync
async def chunks(response):
    return [chunk.decode() async for chunk in response.streaming_content]


def test_ndjson_has_every_game_in_batches_and_no_hidden_word(client, vasya, petya, monkeypatch):
    monkeypatch.setattr(export, "BATCH", 2)
    games = [solve(begin("bulls", vasya)), beat(vasya, petya, public=False), begin("bulls", vasya)]
    games.append(miss(begin("bulls-duel", petya, vasya)))
    begin("bulls", petya)
    client.force_login(vasya)
    parts = chunks(client.get("/export/games.ndjson", headers={"Accept-Encoding": "gzip"}))
    records = [json.loads(line) for line in "".join(parts).splitlines()]
    assert len(parts) == 2
    assert [record["id"] for record in records] == [game.id for game in reversed(games)]
    assert records[0]["view"]["guesses"][0]["word"] is None
    secrets = [None, None, games[1].setup["secret"], games[0].setup["secret"]]
    assert [record["view"]["secret"] for record in records] == secrets


def test_csv_opens_in_a_spreadsheet_as_plain_data(client, vasya):
    game = beat(member("=1+1"), vasya, rated=True)
    client.force_login(vasya)
    text = "".join(chunks(client.get("/export/games.csv")))
    assert text.startswith("\ufeffid,")
    [row] = csv.DictReader(text.splitlines())
    expected = {
        "opponent": "'=1+1",
        "result": "loss",
        "rating_change": "-162",
        "turns": "1",
        "words": f"{game.setup['secret']} {MISSES[1]}",
    }
    assert expected.items() <= row.items()


def test_the_workbook_has_the_csvs_rows_with_real_numbers_and_times(client, vasya, monkeypatch):
    monkeypatch.setattr(export, "BATCH", 1)
    game, solo = beat(member("=1+1"), vasya, rated=True), begin("bulls", vasya)
    client.force_login(vasya)
    heading, *rows = load_workbook(io.BytesIO(client.get("/export/games.xlsx").content)).active
    running, lost = (dict(zip(export.COLUMNS, row, strict=True)) for row in rows)
    assert tuple(cell.value for cell in heading) == export.COLUMNS
    assert (running["id"].value, running["secret"].value) == (solo.id, None)
    assert (lost["opponent"].value, lost["opponent"].data_type) == ("=1+1", "s")
    assert lost["rating_change"].value == -162
    started = timezone.make_aware(lost["started_at"].value)
    assert abs(started - game.started_at).total_seconds() < 1


def test_any_text_stays_text_in_a_workbook():
    file = spreadsheets.workbook({"Лист": [["=A2", "#N/A", "007", "ё\x00ж\uffff"]]})
    [row] = load_workbook(io.BytesIO(file))["Лист"]
    assert [(cell.value, cell.data_type) for cell in row] == [
        (text, "s") for text in ("=A2", "#N/A", "007", "ёж")
    ]


def test_a_guest_may_export_but_not_endlessly(client, monkeypatch):
    monkeypatch.setattr("games.core.limits.time.time", lambda: 0)
    assert client.get("/export/games.csv").url.startswith("/accounts/login/")
    guest_at(client)
    assert [client.get("/export/games.csv").status_code for _ in range(11)] == [200] * 10 + [429]
