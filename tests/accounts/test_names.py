import pytest
from django.core.exceptions import ValidationError

from accounts.names import check_name, name_key


@pytest.mark.parametrize(
    ("one", "other"),
    [("Вася", "вАСЯ"), ("Вася", "Bacя"), ("Пётр", "петр"), ("Bill", "BiII"), ("POKOT", "рок0т")],
)
def test_names_that_look_alike_are_one(one, other):
    assert name_key(one) == name_key(other)


def test_other_names_stay_apart():
    names = ["Вася", "Ваня", "Vasya", "Вася1", "Вася2", "Андрей", "Андреи"]
    assert len({name_key(name) for name in names}) == len(names)


@pytest.mark.parametrize(
    "name",
    [
        "Ян", "Вася_1990", "mary.jane", "bot-1", "Глеб", "Хлебников", "Сабля", "Скипидар", "Барсук",
        "Мандарин", "Застрахуй", "Себастьян", "Херсон", "Rebecca", "Scunthorpe", "Гостья", "Ребус",
        "Мария Ивановна", "М. Иванова",
        "Педикюр", "Команда", "Учёба", "Вася_eb12a", "Петя_3eba",
    ],
)  # fmt: skip
def test_ordinary_names_are_allowed(name):
    assert check_name(name) is None


@pytest.mark.parametrize(
    ("name", "cause"),
    [
        *((name, "from 2 to 30") for name in ["я", "я" * 31]),
        *((name, "Use Russian") for name in [
            "Вася  Пупкин", "Вася\u00a0Пупкин", "<b>", "a/b", "=1+1", "..", "Вαся", "ab\n", "ıvan",
        ]),
        *((name, "reserved") for name in [
            "Компьютер", "K0мпьютep", "Компьютер_5", "Computer", "гость-77", "Гость 7",
            "Аноним",
        ]),
        *((name, "offend") for name in [
            "Хуй", "xyйло", "ПИ3ДА", "Вася_сука", "ЗлойПидор", "FuckYou", "х.у.й", "х у й", "ёбарь",
        ]),
    ],
)  # fmt: skip
def test_a_refused_name_is_told_why(name, cause):
    with pytest.raises(ValidationError, match=cause):
        check_name(name)
