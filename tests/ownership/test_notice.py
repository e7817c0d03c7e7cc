from datetime import timedelta
from unittest.mock import patch

import pytest
from django.utils import timezone

from wordgames.ownership import notices
from wordgames.ownership.models import Notice

pytestmark = pytest.mark.django_db
ADD = "/admin/ownership/notice/add/"


def test_a_notice_shows_at_once_as_text_in_the_readers_language(
    owner, django_capture_on_commit_callbacks
):
    assert "site-notice" not in owner.get("/").text
    with django_capture_on_commit_callbacks(execute=True):
        owner.post(ADD, {"text_ru": "Ремонт", "text_en": "<b>Repairs</b>", "is_on": "on"})
    for path in ("/", "/slovoboy", "/no-such-page"):
        assert "&lt;b&gt;Repairs&lt;/b&gt;" in owner.get(path).text
    assert '<p lang="ru">Ремонт</p>' in owner.get("/", headers={"Accept-Language": "ru"}).text

    with django_capture_on_commit_callbacks(execute=True):
        Notice.objects.all().delete()
    assert "site-notice" not in owner.get("/").text


def test_it_needs_one_language_which_then_serves_for_both(owner):
    assert "at least one language" in owner.post(ADD, {"is_on": "on"}).text
    Notice.objects.create(text_ru="Ремонт")
    assert '<p lang="ru">Ремонт</p>' in owner.get("/").text


def test_the_newest_that_is_on_shows_until_its_end_with_no_more_queries(
    rf, django_assert_num_queries
):
    end = timezone.now() + timedelta(hours=1)
    Notice.objects.create(text_en="Welcome")
    Notice.objects.create(text_en="Repairs", ends_at=end)
    Notice.objects.create(text_en="Draft", is_on=False)
    with django_assert_num_queries(1):
        assert notices.shown_to(rf.get("/"), "en").text == "Repairs"
        with patch.object(timezone, "now", lambda: end):
            assert notices.shown_to(rf.get("/"), "en").text == "Welcome"


def test_having_no_notice_is_cached_too(rf, django_assert_num_queries):
    with django_assert_num_queries(1):
        assert [notices.shown_to(rf.get("/"), "en") for _ in range(3)] == [None] * 3


def test_a_closed_notice_returns_when_its_words_change(client, django_capture_on_commit_callbacks):
    notice = Notice.objects.create(text_en="Repairs at 5")
    client.cookies[notices.COOKIE] = notice.version
    assert "Repairs" not in client.get("/").text
    notice.text_en = "Repairs at 6"
    with django_capture_on_commit_callbacks(execute=True):
        notice.save()
    assert "Repairs at 6" in client.get("/").text
