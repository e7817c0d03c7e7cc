"""Which rows of a table are its title and header, and which column holds the words."""

from typing import NamedTuple

from games.dictionary import morphology
from games.dictionary.morphology import plain
from games.dictionary.shapes import fits_guesses
from games.dictionary.wordfiles.table import (
    NUMBER,
    SAMPLE,
    Row,
    is_comment,
    is_word,
    named_column,
    word_in,
)

_LONGEST_HEAD = 10
_PEOPLE = frozenset({"Name", "Surn", "Patr"})
_TOPICS = frozenset({
    "сленг", "жаргон", "лексика", "неологизм", "терминология", "новое",
    "разное", "прочее", "дополнение", "мат", "брань", "перечень",
    "глоссарий", "словник", "словарик", "исключение", "черновик", "импорт",
})  # fmt: skip
_OTHER_COLUMNS = frozenset({
    "автор", "имя", "фамилия", "фио", "игрок", "пользователь",
    "ученик", "редактор", "кто", "дата", "год", "источник",
    "значение", "определение", "толкование", "описание", "пример", "перевод",
    "комментарий", "примечание", "заметка", "категория", "тема", "тип",
    "род", "частота", "номер", "author", "user", "player",
    "date", "source", "meaning", "definition", "note", "comment",
})  # fmt: skip


class Layout(NamedTuple):
    head: int
    """How many rows of title and header stand above the words."""
    column: int


def find_layout(rows: list[Row]) -> Layout:
    sample = rows[:SAMPLE]
    for index, row in enumerate(sample[:_LONGEST_HEAD]):
        below = sample[index + 1 :]
        column = named_column(row)
        # A file of nothing but «слово» is about that word.
        if column is not None and (below or index or len(row.filled) > 1):
            is_title = len(row.filled) == 1 and below and len(below[0].filled) > 1
            if not is_title:
                return Layout(index + 1, column)
        elif below and (_names_numbers(row, below) or _names_other_columns(row)):
            return Layout(index + 1, column_under(row, below))
        elif not below or not _may_be_title(row, below):
            return Layout(index, wordiest_column([row, *below]))
    return Layout(0, wordiest_column(sample))


def column_under(header: Row, below: list[Row]) -> int:
    named = named_column(header)
    others = frozenset(n for n, cell in enumerate(header.cells) if word_in(cell) in _OTHER_COLUMNS)
    return wordiest_column(below, others) if named is None else named


def wordiest_column(rows: list[Row], unlikely: frozenset[int] = frozenset()) -> int:
    """The first column with plenty of different words: those further right are notes on them.

    People's names count for little, and so do the columns that a header calls something else.
    """
    width = min(max((len(row.cells) for row in rows), default=1), SAMPLE)
    counts = [
        sum(map(_weight, {row.cell(column) for row in rows})) / (100 if column in unlikely else 1)
        for column in range(width)
    ]
    return next(column for column, count in enumerate(counts) if 2 * count >= max(counts))


def is_section_title(row: Row) -> bool:
    """Whether a row is a lone word such as names the words under it: «Сленг», «Неологизмы»."""
    if len(row.filled) != 1 or row.filled[0].islower():
        return False
    word = plain(word_in(row.filled[0]))
    return word in _TOPICS or (_is_plural(word) and not fits_guesses(word))


def _weight(cell: str) -> float:
    if not is_word(cell):
        return 0
    found = morphology.readings(plain(word_in(cell)))
    return 0.1 if not cell.islower() and any(r.tags & _PEOPLE for r in found) else 1


def _names_numbers(row: Row, below: list[Row]) -> bool:
    """Whether a row has text above a column of numbers, as only a header has."""
    return len(row.filled) > 1 and any(
        cell.strip()
        and not NUMBER.fullmatch(cell.strip())
        and all(NUMBER.fullmatch(other.cell(column).strip()) for other in below)
        for column, cell in enumerate(row.cells[:SAMPLE])
    )


def _names_other_columns(row: Row) -> bool:
    """«Автор;Сленг» is a header, while «автор;человек» may begin a list of words with notes."""
    names = [word_in(cell) for cell in row.filled]
    known = sum(name in _OTHER_COLUMNS or name in _TOPICS for name in names)
    is_capitalised = not any(cell.islower() for cell in row.filled)
    has_numbers = any(NUMBER.fullmatch(cell.strip()) for cell in row.cells)
    return len(names) > 1 and not has_numbers and known + is_capitalised > 1


def _may_be_title(row: Row, below: list[Row]) -> bool:
    if is_comment(row.cells[0]) or not any(map(is_word, row.cells)):
        return True
    header_below = any(
        len(other.filled) > len(row.filled) and named_column(other) is not None
        for other in below[:3]
    )
    if header_below or len(row.filled) > 1:
        return header_below
    if is_section_title(row) and not _are_plurals(below):
        return True
    # Any other word is a title only if it is written unlike all the rest, and isn't a new word.
    cell, rest = row.filled[0].strip(), [other.filled[0] for other in below if other.filled]
    stands_out = cell[0].isupper() and len(rest) > 2 and all(map(str.islower, rest))
    set_apart = below[0].line > row.line + 1 or cell.isupper()
    return stands_out and (set_apart or bool(morphology.readings(plain(word_in(cell)))))


def _is_plural(word: str) -> bool:
    found = morphology.readings(word) if is_word(word) else []
    if not found:
        return word.endswith("измы")
    return not any(r.is_base_noun for r in found) and any({"plur", "nomn"} <= r.tags for r in found)


def _are_plurals(rows: list[Row]) -> bool:
    return 2 * sum(_is_plural(plain(word_in(row.cells[0]))) for row in rows) > len(rows)
