import pytest
from django.contrib.auth.models import Permission
from django.core.files.uploadedfile import SimpleUploadedFile

from games.dictionary import actions, lexicon
from games.dictionary.models import Change, Decision, RefusedWord, Report
from games.dictionary.wordfiles import LARGEST_FILE

WORDS = "/admin/dictionary/word/"
REPORTS = "/admin/dictionary/report/"
REFUSED = "/admin/dictionary/refusedword/"
CHANGES = "/admin/dictionary/change/"


def rows(desk, url, **query):
    return [str(row) for row in desk.get(url, query).context["cl"].result_list]


def post(desk, url, **form):
    response = desk.post(url, form, follow=True)
    assert response.status_code == 200
    return response


def upload(desk, content):
    file = SimpleUploadedFile("words.csv", content)
    return post(desk, f"{WORDS}import/", file=file, list_name="nouns", decision="allowed")


@pytest.mark.parametrize("typed", ["ЁЛКА", "елка", " Ёлка "])
def test_search_ignores_case_and_yo_and_puts_the_word_itself_first(desk, typed):
    assert rows(desk, WORDS, q=typed) == ["ёлка", "тарелка", "белка"]


def test_filters(desk):
    assert rows(desk, WORDS, list="guesses", q="л") == ["белка", "столы"]
    assert rows(desk, WORDS, list="none") == ["чувак"]
    assert rows(desk, WORDS, source__exact="corrections") == ["шаурма", "чувак"]
    assert rows(desk, WORDS, commonness="uncommon", q="бе") == ["берлога"]


def test_a_word_on_no_list_can_be_found_understood_and_allowed(desk):
    assert "is a proper name" in desk.get(WORDS, {"q": "Москва"}).text
    page = desk.get(f"{WORDS}москва/change/").text
    assert "Geox" in page
    assert "https://ru.wiktionary.org/wiki/%D0%BC" in page
    page = post(desk, f"{WORDS}москва/change/", decide="nouns:allowed").text
    assert lexicon.current().is_noun("москва")
    assert "<td>Редактор</td>" in page


def test_adding_several_words(desk):
    form = {"words": "Клёпа, бырзяк\n<b>", "list_name": "nouns", "decision": "allowed"}
    page = post(desk, f"{WORDS}add/", **form).text
    assert "Skipped “&lt;b&gt;”" in page
    assert rows(desk, WORDS, source__exact="editors") == ["бырзяк", "клёпа"]


def test_a_bulk_change_and_its_undoing(desk):
    post(desk, WORDS, action="unmake_secrets", index=0, _selected_action=["ручка", "белка"])
    assert not {"ручка", "белка"} & set(lexicon.current().lists.secrets)
    change = Change.objects.get()
    assert rows(desk, CHANGES, q="БЕЛКА") == rows(desk, CHANGES, q="редактор") == [str(change)]
    assert "is undone" in post(desk, CHANGES, row=f"undo:{change.pk}").text
    assert {"ручка", "белка"} <= set(lexicon.current().lists.secrets)
    assert "already been undone" in post(desk, f"{CHANGES}{change.pk}/change/").text


def test_the_queue_of_reports(desk, vasya, petya):
    for user, word in ((vasya, "столы"), (vasya, "бырзяк"), (petya, "бырзяк")):
        actions.report_word(user, word, "nouns", "good")
    assert rows(desk, REPORTS) == ["бырзяк", "столы"]
    post(desk, REPORTS, row=f"accept:{Report.objects.get(word='бырзяк').pk}")
    post(desk, REPORTS, row=f"reject:{Report.objects.get(word='столы').pk}")
    assert rows(desk, REPORTS) == []
    assert rows(desk, REPORTS, status="rejected") == ["столы"]
    assert list(Decision.objects.values_list("word", "allowed")) == [("бырзяк", True)]


def test_a_reported_secret_can_stay_playable(desk, vasya):
    actions.report_word(vasya, "кучер", "nouns", "bad")
    button = f"unmake:{Report.objects.get().pk}"
    assert button in desk.get(REPORTS).text
    post(desk, REPORTS, row=button)
    assert lexicon.current().standing("кучер") == (True, True, False)
    assert rows(desk, REPORTS, status="accepted") == ["кучер"]


def test_refused_words_are_allowed_or_dismissed(desk):
    for word in ("столы", "бырзяк", "бырзяк"):
        actions.tally_refusal(word, "nouns")
    assert rows(desk, REFUSED) == ["бырзяк", "столы"]
    post(desk, REFUSED, row=f"allow:{RefusedWord.objects.get(word='бырзяк').pk}")
    post(desk, REFUSED, row=f"dismiss:{RefusedWord.objects.get(word='столы').pk}")
    assert rows(desk, REFUSED) == []
    assert list(Decision.objects.values_list("word", "allowed")) == [("бырзяк", True)]


def test_an_import_waits_for_its_preview_to_be_confirmed(desk):
    preview = upload(desk, "бырзяк\nкот\n<i>\n".encode("utf-16"))
    url = preview.redirect_chain[-1][0]
    assert "Will be added: 1" in preview.text
    assert "&lt;i&gt;" in preview.text
    assert desk.get(f"{url}skipped/").text.startswith("Skipped line 3 (<i>): Use Russian")
    assert not Change.objects.exists()
    assert "Added 1 word" in post(desk, url).text
    assert "imported already" in post(desk, url).text
    assert "\nбырзяк\n" in desk.get(f"{WORDS}export/nouns/").text


@pytest.mark.parametrize(
    ("content", "cause"),
    [(b"a" * (LARGEST_FILE + 1), "over 5 MB"), (b"%PDF-1.7", "not a text"), (b"cat", "no word")],
    ids=range(3),
)
def test_a_bad_file_is_explained(desk, content, cause):
    page = upload(desk, content).text
    assert cause in page
    assert "Confirm the import" not in page


def test_odd_input_is_never_a_server_error(desk):
    for url in (WORDS, REPORTS, REFUSED, CHANGES):
        for odd in ("\0", "%_", "9" * 30, "я" * 500):
            assert desk.get(url, {"q": odd, "list": odd}).status_code in (200, 302)
            assert desk.get(f"{url}{odd}/change/").status_code == 404
            for action in ("ban_nouns", "accept", "allow", "undo"):
                assert desk.post(url, {"row": f"{action}:{odd}"}).status_code in (200, 302)
    assert desk.get(f"{WORDS}export/games/").status_code == 404
    assert desk.get(f"{WORDS}import/{'9' * 30}/").status_code == 302
    assert not Change.objects.exists()


def test_editors_reach_the_dictionary_and_nothing_else(desk):
    assert [app["app_label"] for app in desk.get("/admin/").context["app_list"]] == ["dictionary"]
    assert desk.get("/admin/auth/group/").status_code in (403, 404)
    assert desk.post(f"{WORDS}кот/delete/", {"post": "yes"}).status_code == 403


@pytest.mark.parametrize("may_view", [True, False])
def test_other_staff_change_nothing(desk, editor, vasya, may_view):
    actions.report_word(vasya, "бырзяк", "nouns", "good")
    change = actions.decide(None, ["год"], "nouns", True).change
    editor.groups.clear()
    if may_view:
        editor.user_permissions.set(Permission.objects.filter(codename__startswith="view_"))
    pages = [f"{WORDS}кот/change/", f"{CHANGES}{change.pk}/change/"]
    for url in (WORDS, REPORTS, f"{WORDS}export/secrets/", *pages):
        assert desk.get(url).status_code == (200 if may_view else 403)
    for url in (f"{WORDS}add/", f"{WORDS}import/", f"{WORDS}import/1/", *pages):
        assert desk.post(url, {"decide": "nouns:banned"}).status_code == 403
    desk.post(REPORTS, {"row": f"accept:{Report.objects.get().pk}"})
    desk.post(WORDS, {"row": "ban_nouns:кот"})
    assert list(Change.objects.all()) == [change]


def test_search_takes_several_words_in_any_order(desk):
    assert rows(desk, WORDS, q="кучер, ГОД") == rows(desk, WORDS, q="год кучер") == ["год", "кучер"]


def test_a_report_that_another_editor_has_just_answered(desk, vasya, petya):
    actions.report_word(vasya, "бырзяк", "nouns", "good")
    actions.reject_reports(petya, Report.objects.all())
    key = Report.objects.get().pk
    assert "already been rejected (Петя)" in post(desk, REPORTS, row=f"unmake:{key}").text
    assert "Петя had rejected" in post(desk, REPORTS, row=f"accept:{key}").text
    assert lexicon.current().is_noun("бырзяк")
    page = post(desk, REPORTS, row=f"reject:{key}").text
    assert "already been accepted (Редактор)" in page
    assert "Rejected 0" not in page


def test_an_action_on_every_page_asks_first(desk):
    form = {"action": "ban_nouns", "index": 0, "select_across": 1, "_selected_action": "кот"}
    question = post(desk, f"{WORDS}?q=елка", **form)
    assert "This will be done to 3 rows" in question.text
    assert not Decision.objects.exists()
    post(desk, f"{WORDS}?q=елка", **dict(question.context["fields"]), confirmed="yes")
    assert set(Decision.objects.values_list("word", flat=True)) == {"елка", "белка", "тарелка"}
