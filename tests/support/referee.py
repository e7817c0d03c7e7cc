"""The rules again, written plainly and sharing no code with the site's."""


class BoardReferee:
    def __init__(self, letters, nouns):
        self.letters, self.nouns = letters, nouns
        self.owners = ["1"] * 5 + ["."] * 15 + ["0"] * 5
        self.moves = []
        self.outcome = None

    @property
    def turn(self):
        return None if self.outcome else len(self.moves) % 2

    def open_cells(self):
        own = [divmod(cell, 5) for cell in range(25) if self.owners[cell] == str(self.turn)]
        return [
            cell
            for cell in range(25)
            if any(abs(cell // 5 - row) < 2 and abs(cell % 5 - column) < 2 for row, column in own)
        ]

    def refusal(self, move):
        if "pass" in move:
            return None
        cells = move["cells"]
        word = "".join(self.letters[cell] for cell in cells)
        faults = {
            "repeated_cell": len(set(cells)) != len(cells),
            "locked_cell": not set(cells) <= set(self.open_cells()),
            "too_short": len(cells) < 2,
            "already_played": word in [earlier["word"] for earlier in self.moves],
            "not_a_word": word not in self.nouns,
        }
        return next((code for code, applies in faults.items() if applies), None)

    def play(self, move):
        seat, cells = self.turn, move.get("cells", [])
        me, them = str(seat), str(1 - seat)
        for cell in cells:
            self.owners[cell] = "." if self.owners[cell] == them else me
        word = "".join(self.letters[cell] for cell in cells) or None
        self.moves.append({"seat": seat, "word": word, "cells": cells})
        if me in (self.owners[20:] if seat else self.owners[:5]):
            self.outcome = {"winner": seat, "reason": "base"}
        elif them not in self.owners:
            self.outcome = {"winner": seat, "reason": "wipeout"}
        elif [earlier["word"] for earlier in self.moves[-4:]] == [None] * 4:
            self.outcome = {"winner": None, "reason": "passes"}
        elif len(self.moves) == 300:
            self.outcome = {"winner": None, "reason": "length"}

    def view(self, seat):
        return {"letters": self.letters, "owners": "".join(self.owners), "moves": self.moves}


class DuelReferee:
    def __init__(self, secret, guesses):
        self.secret, self.guesses = secret, guesses
        self.moves = []
        self.outcome = None

    @property
    def turn(self):
        return None if self.outcome else len(self.moves) % 2

    def refusal(self, move):
        word = move["word"]
        faults = {
            "wrong_alphabet": any(not "а" <= letter <= "я" for letter in word),
            "wrong_length": len(word) != 5,
            "repeated_letter": len(set(word)) != 5,
            "already_played": word in self.moves[self.turn :: 2],
            "not_a_word": word not in self.guesses,
        }
        return next((code for code, applies in faults.items() if applies), None)

    def play(self, move):
        self.moves.append(move["word"])
        if len(self.moves) % 2 == 0:
            found = [seat for seat, word in enumerate(self.moves[-2:]) if word == self.secret]
            if found:
                self.outcome = {"winner": found[0] if len(found) == 1 else None, "reason": "solved"}
            elif len(self.moves) == 28:
                self.outcome = {"winner": None, "reason": "exhausted"}

    def view(self, seat):
        guesses = [
            {
                "seat": ply % 2,
                "word": word if self.outcome or ply % 2 == seat else None,
                "bulls": sum(letter == self.secret[place] for place, letter in enumerate(word)),
                "cows": sum(
                    letter in self.secret and letter != self.secret[place]
                    for place, letter in enumerate(word)
                ),
            }
            for ply, word in enumerate(self.moves)
        ]
        return {"guesses": guesses, "secret": self.secret if self.outcome else None}
