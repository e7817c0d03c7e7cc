import pytest

from games.tournaments.models import Tournament
from tests.support.games import Caller, refused

pytestmark = pytest.mark.django_db

WORDS = ["кучер", "порт", "дружба"]
FORM = {"name": "Урок", "minutes": 60}
PAGE = "/tournaments/new?format=marathon"


def read(user, text):
    """The secrets, and the texts that are left out with a reason."""
    items = Caller(user).post("/tournaments/preview", {"text": text}).json()["items"]
    return [each["secret"] for each in items if each["secret"]], [
        each["text"] for each in items if each["problem"]
    ]


@pytest.mark.parametrize(
    "text",
    [
        "кучер порт дружба",
        "Кучер, порт, дружба.",
        "кучер\tпорт\tдружба",
        "Кучер\nпорт\nдружба\n",
        "КУЧЕР\r\nПОРТ\r\nДРУЖБА",
        "кучер\n\nпорт\n\nдружба",
        "кучер, порт,\nдружба",
        "кучер,\nпорт, дружба",
        "кучер\nпорт, дружба",
        "1. кучер 2. порт 3. дружба",
        "1\tкучер\n2\tпорт\n3\tдружба",
        "кучер 12\nпорт 7\nдружба 30",
        "- кучер\n- порт\n- дружба\n-----",
        "\ufeff1. Кучер,\r\n2) «по\u0301рт»;\tдру\u00adжба\u00a0\u200e.\n\n",
    ],
)
def test_a_list_is_read_however_it_was_written(vasya, text):
    assert read(vasya, text) == (WORDS, [])


@pytest.mark.parametrize(
    ("text", "left_out"),
    [
        ("Урок 5\nкучер\nпорт\nдружба", ["Урок 5"]),
        ("Урок №5\nкучер, порт, дружба", ["Урок №5"]),
        ("Урок 5: кучер, порт, дружба", ["Урок 5"]),
        ("Урок 5. Кучер, порт, дружба", ["Урок 5"]),
        ("Урок 1\nкучер\nпорт\nУрок 2\nдружба", ["Урок 1", "Урок 2"]),
        ("5 «Б» класс\nкучер\nпорт\nдружба", ["5 «Б» класс"]),
        ("Город:\nкучер\nпорт\nдружба", ["Город:"]),
        ("Тема: школа\nкучер\nпорт\nдружба", ["Тема: школа"]),
        ("Урок 1: кучер, порт\nУрок 2: дружба", ["Урок 1", "Урок 2"]),
        ("Осень\n\nкучер\nпорт\nдружба", ["Осень"]),
        ("Осень\nкучер, порт, дружба", ["Осень"]),
        ("ОСЕНЬ\nкучер\nпорт\nдружба", ["ОСЕНЬ"]),
        ("Осень\n1. кучер\n2. порт\n3. дружба", ["Осень"]),
        ("Тема осень\nкучер\nпорт\nдружба", ["Тема осень"]),
        ("Словарь\nкучер\nпорт\nдружба", ["Словарь"]),
        ("кучер\tлошадь\nпорт\tморе\nдружба\tдруг", ["лошадь", "море", "друг"]),
        ("кучер;лошадь\nпорт;море\nдружба;друг", ["лошадь", "море", "друг"]),
        ("кучер лошадь\nпорт море\nдружба друг", ["лошадь", "море", "друг"]),
        ("кучер\nпорт — берег моря\nдружба (друг)", ["берег моря", "друг"]),
        ("кучер: лошадь\nпорт: море\nдружба: друг", ["лошадь", "море", "друг"]),
        ("Слово\tТема\nкучер\tгород\nпорт\t\nдружба\tмир", ["Слово Тема", "город", "мир"]),
    ],
)
def test_a_heading_or_a_second_column_is_shown_and_never_a_secret(vasya, text, left_out):
    assert read(vasya, text) == (WORDS, left_out)


def test_a_paste_with_no_word_in_it_deals_none(client, vasya):
    client.force_login(vasya)
    assert "no word in this text" in client.post(PAGE, FORM | {"secrets": "1. 2. —"}).text
    assert refused(Caller(vasya).post("/tournaments/preview", {"text": "5"})) == (
        400,
        "bad_request",
    )
    assert not Tournament.objects.exists()
    client.post(PAGE, FORM | {"secrets": " \n", "count": 2})
    assert len(Tournament.objects.get().secrets) == 2


def test_the_preview_says_why_a_word_cannot_be_used(client, vasya):
    client.force_login(vasya)
    form = FORM | {"secrets": "молоко будильник столы молоко дом"}
    page = client.post(PAGE, form)
    problems = [each.problem for each in page.context["checked"]]
    assert (problems[0], Tournament.objects.count()) == (None, 0)
    for problem, cause in zip(problems[1:], ["9", "base form", "already", "3"], strict=True):
        assert cause in problem
    client.post(PAGE, form | {"leave_out": page.context["problems"]})
    assert Tournament.objects.get().secrets == ["молоко"]


def test_a_whole_dictionary_is_refused_at_once(vasya):
    answer = Caller(vasya).post("/tournaments/preview", {"text": "a 1\n" * 3000})
    assert refused(answer) == (400, "bad_request")
