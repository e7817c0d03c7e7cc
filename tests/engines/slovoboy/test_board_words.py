from collections import Counter
from itertools import permutations

from hypothesis import given, settings
from hypothesis import strategies as st

from games.engines.slovoboy.board_words import BoardWords, cells_of
from games.rules.slovoboy import available, mask_of
from tests.engines.slovoboy.support import only

WORDS = st.lists(st.text("аоктр", min_size=2, max_size=4), min_size=1, max_size=12, unique=True)
BOARDS = st.text("аоктря", min_size=25, max_size=25)
CELLS = st.sets(st.integers(0, 24), min_size=1, max_size=2).map(mask_of)


def every_capture(letters, mine, words):
    spellings = (
        cells for size in (2, 3, 4) for cells in permutations(cells_of(available(mine)), size)
    )
    return {
        mask_of(cells) & ~mine
        for cells in spellings
        if "".join([letters[cell] for cell in cells]) in words
    } - {0}


@settings(max_examples=60)
@given(BOARDS, CELLS, WORDS)
def test_captures_are_the_largest_of_all_legal_ones(letters, mine, words):
    board = BoardWords(letters, only(*words))
    legal = every_capture(letters, mine, set(words))
    largest = {c for c in legal if not any(c != other and c & other == c for other in legal)}

    captures = board.captures(mine, board.everything)

    assert sorted(taken for taken, _ in captures) == sorted(largest)
    for taken, takers in captures:
        cells = board.spell(board.word(takers), mine, taken)
        assert "".join(letters[cell] for cell in cells) in words
        assert len(set(cells)) == len(cells)
        assert mask_of(cells) & ~mine == taken


def test_a_board_has_just_the_polite_nouns_that_its_letters_spell(lists):
    letters = "иведрутснаатбазтжснокеатр"
    supply = Counter(letters)
    fitting = [w for w in lists.nouns if set(w) <= supply.keys() and Counter(w) <= supply]

    assert set(fitting) & lists.rude
    assert BoardWords(letters, lists).words == [w for w in fitting if w not in lists.rude]
