import os
from datetime import timedelta

import pytest
from django.contrib.auth.models import Group
from django.db import connection
from django.utils import timezone

from accounts.models import User
from games.dictionary import actions
from games.dictionary.models import Report
from games.guestbook.models import Entry
from tests.support.games import begin
from wordgames.ops import backups


def test_each_count_leads_to_a_list_of_just_those_rows(owner):
    author = User.objects.create_user("Маша")
    for fields in ({}, {}, {"reply": "Спасибо"}, {"is_hidden": True}):
        Entry.objects.create(author=author, text="Привет", **fields)
    for word, status in (("кот", "open"), ("пес", "rejected")):
        Report.objects.create(
            word=word, spelling=word, list_name="nouns", verdict="bad", status=status
        )
    begin("bulls", author)

    page = owner.get("/admin/").context

    listed = [owner.get(each["url"]).context["cl"].result_count for each in page["queues"]]
    assert [each["count"] for each in page["queues"]] == listed == [1, 0, 2]
    assert (page["today"].players, page["today"].games) == (1, 1)
    groups = [group["app_label"] for group in page["app_list"]]
    assert (groups[:2], set(groups[-2:])) == (["ownership", "accounts"], {"account", "auth"})


def test_an_editor_sees_only_the_dictionarys_queues(client, db):
    actions.prepare()
    editor = User.objects.create_user("Редактор", is_staff=True)
    editor.groups.add(Group.objects.get(name=actions.EDITORS_GROUP))
    client.force_login(editor)
    page = client.get("/admin/").context
    assert [each["url"].split("/")[2] for each in page["queues"]] == ["dictionary"] * 2
    assert "today" not in page
    assert "backup" not in page


@pytest.mark.skipif(connection.vendor != "sqlite", reason="tests/cluster has PostgreSQL's")
@pytest.mark.django_db(transaction=True)
def test_the_last_backup_is_this_sites_and_an_old_one_is_pointed_out(owner, tmp_path, monkeypatch):
    def shown():
        return owner.get("/admin/", headers={"accept-language": "en"}).text

    monkeypatch.setenv("WORDGAMES_BACKUP_DIR", str(tmp_path))
    (tmp_path / "site-other").mkdir()
    (tmp_path / "site-other/daily.sqlite3").touch()
    assert "knows of no backup" in shown()

    backups.keep_todays()
    assert "errornote" not in shown()

    os.utime(backups.found()[0], (0, (timezone.now() - timedelta(days=3)).timestamp()))
    assert "over two days old" in shown()
