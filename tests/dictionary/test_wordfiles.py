import codecs

import pytest
from hypothesis import given
from hypothesis import strategies as st

from games.core.refusals import Refusal
from games.dictionary.wordfiles import LARGEST_FILE, Choices, read_words

WORDS = ["шаурма", "ёлка", "йогурт"]
LAYOUTS = {
    "a word a line": "шаурма\nёлка\nйогурт",
    "old Mac line ends": "шаурма\rёлка\rйогурт\r",
    "case, blanks and repeats": "\n Шаурма \n\nЁЛКА\n\t\nелка\nйогурт\n\n",
    "marks": "шаурма\u0301\nе\u0308лка\nи\u0306о\xadгурт\u200b\0\n",
    "header": "Слово\nшаурма\nёлка\nйогурт",
    "title": "Новые слова за декабрь, часть 2\n\nшаурма\nёлка\nйогурт",
    "title of one word": "Неологизмы\n\nшаурма\nёлка\nйогурт",
    "title and header": "Еда;;\n;;\nСлово;Раз;Заметка\nшаурма;1,5;еда\nёлка;2;\nйогурт;3;еда",
    "second column": 'id,word,note\n1,шаурма,еда\n2,ёлка,"лес, зима"\n3,йогурт,еда',
    "no header": "1\tшаурма\tеда\n2\tёлка\tдерево\n3\tйогурт\tнапиток",
    "unknown header": "Лексема;Частота\nшаурма;1\nёлка;2\nйогурт;3",
    "part of speech": "шаурма,существительное\nёлка,существительное\nйогурт,существительное",
    "quoted": '"word";"note"\n"шаурма";"две\nстроки"\n"ёлка";""\n"йогурт";""',
    "few notes": "шаурма;еда\nёлка;\nйогурт;",
    "Excel's hint": "sep=|\nшаурма|еда\nёлка|лес\nйогурт|еда",
    "numbered": "1. шаурма,\n2) «ёлка»;\n- йогурт.",
    "comments": "# еда\nшаурма  # новое\nёлка\nйогурт",
    "one line": "шаурма, ёлка, йогурт",
    "a topic for a title": "Сленг\nШаурма\nЁлка\nЙогурт",
    "a plural for a title": "Неологизмы\nшаурма\nёлка\nйогурт",
    "a title unlike the rest": "Еда\nшаурма\nёлка\nйогурт",
    "sections": "Продукты\nшаурма\n\nДеревья\nёлка\n\nРазное\nйогурт",
    "authors first": "Автор;Новое слово\nИванов;шаурма\nКот;ёлка\nОля;йогурт",
    "authors and a topic": "Автор;Сленг\nкот;шаурма\nлис;ёлка\nволк;йогурт",
    "authors, no header": "Иванов;шаурма\nПетрова;ёлка\nОля;йогурт",
    "a header under a named title": "Слова\nАвтор;Слово\nИванов;шаурма\nКот;ёлка\nОля;йогурт",
    "counts": "1 шаурма 120.5\n2 ёлка 17\n3 йогурт 3",
    "ё in a repeat": "шаурма\nелка\nёлка\nйогурт",
    "Hunspell": "3\nшаурма/I\nёлка\nйогурт/K\tpo:noun",
    "JSON": '["шаурма", "\\u0451лка", null, 7, "йогурт"]',
    "JSON from a chat": '```json\n// еда\n["шаурма", "ёлка", "йогурт"]\n```',
    "JSON objects": '[{"by": "Оля", "word": "шаурма"}, {"word": "ёлка"}, {"word": "йогурт"}]',
    "JSON in an object": '{"name": "еда", "words": ["шаурма", "ёлка", "йогурт"]}',
    "JSON by word": '{"шаурма": {"n": 1}, "ёлка": {"n": 2}, "йогурт": {}}',
    "two files joined": "слово;раз\nшаурма;1\nёлка;2\n\ufeffслово;раз\nйогурт;3",
}


@pytest.mark.parametrize("layout", LAYOUTS)
def test_layouts(layout):
    assert list(read_words(LAYOUTS[layout].encode()).words) == WORDS


@pytest.mark.parametrize(
    "encoding", ["utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "cp1251", "cp866", "utf-32"]
)
def test_encodings(encoding):
    assert list(read_words("\r\n".join(WORDS).encode(encoding)).words) == WORDS


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("кот\nслово\nдом", ["кот", "слово", "дом"]),
        ("сленг\nкот", ["сленг", "кот"]),
        ("Скуф\nкринж\nвайб\nрофл", ["скуф", "кринж", "вайб", "рофл"]),
        ("клятва;честное слово\nдом;жильё", ["клятва", "дом"]),
        ('["слово", "дом"]', ["слово", "дом"]),
        ("слово", ["слово"]),
        ("слово;5\nдом;3", ["слово", "дом"]),
        ("Шаурма\n\nчат", ["шаурма", "чат"]),
        ("слово,частота,заметка", []),
    ],
)
def test_words_and_headers_are_told_apart(text, words):
    assert list(read_words(text.encode()).words) == words


def test_each_skipped_line_has_its_number_and_reason():
    text = "Мои слова\nкот\n\npучкa\nкак дела\nкое-что\nя\nКОТ\n"
    found = read_words(text.encode() + b"\xd0\xba\xff\n" + "дом".encode(), Choices("utf-8"))
    assert found.words == {"кот": 2, "дом": 10}
    assert [(line.line, line.reason) for line in found.skipped] == [
        (1, "A title or a header."),
        (4, "Use Russian letters only, not these: p a."),
        (5, "That is more than one word."),
        (6, "Words with a hyphen aren't played."),
        (7, "A word has at least two letters."),
        (8, "Repeats line 2."),
        (9, "Use Russian letters only, not these: \ufffd."),
    ]


def test_unread_columns_are_mentioned():
    assert read_words("1;кот;зверь\n2;дом;".encode()).note == "Words were read from column 2 only."


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"", "empty"),
        (codecs.BOM_UTF8 + b" \r\n;;\r\n", "empty"),
        (b"PK\x03\x04" + "кот\n".encode(), "not a text file"),
        (b'["a",\n"b"', "JSON is broken at line 2"),
        ('кот;\nшаурма;"еда\nёлка;лес'.encode(), "Line 2 has a quotation mark"),
        (b"[" * 100_000, "nested too deeply"),
        (b"PK\x03\x04xl/workbook.xml", "spreadsheet is damaged"),
        (bytes(range(256)) * 4, "not a text file"),
        (b"\n" * (LARGEST_FILE + 1), "over 5 MB"),
    ],
    ids=range(9),
)
def test_a_file_is_refused_with_the_cause(content, cause):
    with pytest.raises(Refusal, match=cause):
        read_words(content)


@given(st.binary() | st.text('кот,;\t"\n\r\0 #1sep=').map(str.encode))
def test_any_file_is_read_or_refused(content):
    try:
        found = read_words(content)
    except Refusal as refusal:
        assert refusal.code == "bad_request"
    else:
        assert found.words or found.skipped
        assert all(line.text.isprintable() for line in found.skipped)
