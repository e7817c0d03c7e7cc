"""The quick half of a build: the project's corrections, laid over the survey."""

from collections.abc import Container, Iterable
from pathlib import Path

from games.dictionary import morphology
from games.dictionary.building.admitting import makes_guess
from games.dictionary.building.from_tags import Frequencies, Survey
from games.dictionary.building.output import Built, Fault
from games.dictionary.morphology import Reading, plain
from games.dictionary.shapes import fits_any_secret, fits_guesses, fits_nouns
from games.rules.words import normalise

# Of two faults, the later is the one that a player is told.
_FAULT_FILES = {
    "plurals": Fault.PLURAL,
    "misspelt": Fault.MISSPELT,
    "not-nouns": Fault.NOT_NOUN,
    "slang": Fault.SLANG,
    "abbreviations": Fault.ABBREVIATION,
    "names": Fault.NAME,
    "obscene": Fault.OBSCENE,
}
_LONGEST_STEM = 9
"""No form of a longer noun is short enough for a guess."""


class Corrections:
    """The files of a corrections folder. A missing file is an empty one."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self.nouns = self._spellings("nouns")
        self.guesses = self._spellings("guesses")
        self.secrets = self._spellings("secrets")
        self.rude = self._spellings("rude")
        self.obscure = self._spellings("obscure")
        self.doubtful = self._spellings("doubtful")
        self.bases = {normalise(line[0]): line[-1] for line in self._lines("plurals")}
        self.faults = {
            word: fault for name, fault in _FAULT_FILES.items() for word in self._spellings(name)
        }

    def admits(self, reading: Reading) -> bool:
        """Whether this reading is enough to make a word a GUESS."""
        return makes_guess(reading, self.nouns, self.faults)

    def added_forms(self) -> dict[str, str]:
        """The spellings of the added nouns' forms that have the shape of a guess."""
        return _choose_spellings(
            form
            for word, spelling in self.nouns.items()
            if len(word) <= _LONGEST_STEM
            for form in _forms_of_added(word, spelling)
            if fits_any_secret(plain(form)) and plain(form) not in self.faults
        )

    def rude_forms(self, tagged_slang: Iterable[str]) -> set[str]:
        """The rude words that have the shape of a guess, when none is read as a noun."""
        offensive = (Fault.OBSCENE, Fault.SLANG)
        heads = {*self.rude, *(word for word, fault in self.faults.items() if fault in offensive)}
        lexemes = {r.lexeme: r for word in heads for r in morphology.readings(word)}
        forms = {
            plain(f.spelling) for reading in lexemes.values() for f in morphology.forms(reading)
        }
        suspects = filter(fits_any_secret, {*heads, *forms, *tagged_slang})
        return {word for word in suspects if self.is_rude(word, is_noun=False)}

    def is_rude(self, word: str, is_noun: bool) -> bool:
        """Whether any reading of a word offends, or every reading is slang.

        A noun is read as itself: поп is not taken for a form of попа.
        """
        found = [r for r in morphology.readings(word) if r.is_base_noun or not is_noun]
        headwords = {word, *(plain(reading.headword) for reading in found)}
        if any(h in self.rude or self.faults.get(h) is Fault.OBSCENE for h in headwords):
            return True
        slang = [self._is_slang(reading) for reading in found if self.admits(reading)]
        return all(slang) if slang else self.faults.get(word) is Fault.SLANG

    def _is_slang(self, reading: Reading) -> bool:
        headword = plain(reading.headword)
        if self.faults.get(headword) is Fault.SLANG:
            return True
        return bool(reading.tags & morphology.SLANG) and headword not in self.nouns

    def _spellings(self, name: str) -> dict[str, str]:
        return {normalise(line[0]): line[0] for line in self._lines(name)}

    def _lines(self, name: str) -> list[list[str]]:
        path = self._folder / f"{name}.txt"
        text = path.read_text(encoding="utf-8") if path.exists() else ""
        lines = (line.partition("#")[0].lower().split() for line in text.splitlines())
        return [line for line in lines if line]


def compose(survey: Survey, corrections: Corrections, frequencies: Frequencies) -> Built:
    tagged_nouns = _choose_spellings(survey["nouns"])
    vouched = _derived_nouns(survey, corrections) | tagged_nouns | corrections.nouns
    rarest, rarest_forms = _from_wiktionary(survey, corrections, vouched)
    nouns = {
        word: spelling
        for word, spelling in (rarest | vouched).items()
        if fits_nouns(word) and word not in corrections.faults
    }
    tagged_guesses = _choose_spellings(
        reading.spelling
        for word in filter(fits_guesses, survey["five_letters"])
        for reading in morphology.readings(word)
        if corrections.admits(reading)
    )
    added_forms = rarest_forms | corrections.added_forms()
    guesses = {
        word: spelling
        for word, spelling in (added_forms | tagged_guesses | corrections.guesses | nouns).items()
        if fits_guesses(word) and corrections.faults.get(word) is not Fault.OBSCENE
    }

    def noun_uses(word: str) -> float:
        if word in tagged_nouns:
            return survey["nouns"][tagged_nouns[word]]
        return frequencies.of_noun(word)

    # The frequency of a word that only Wiktionary has is mostly that of some name or slang.
    noun_frequency = {
        w: 0 if w in corrections.obscure or w in rarest else noun_uses(w) for w in nouns
    }
    guess_frequency = {
        w: 0 if w in corrections.obscure else frequencies.of_form(w) for w in guesses
    }
    ranked_nouns = _ranked(noun_frequency, last=corrections.obscure)
    ranked_nouns.sort(key=rarest.__contains__)
    ranked_guesses = _ranked(guess_frequency, last=corrections.obscure)
    secrets = [w for w in ranked_nouns if w in corrections.secrets and w in guesses]
    spellings = guesses | nouns
    other_forms = {
        word: spelling
        for word, spelling in added_forms.items()
        if word not in spellings and not any(map(corrections.admits, morphology.readings(word)))
    }
    rude_forms = corrections.rude_forms(survey.get("slang", ()))
    added = (nouns.keys() | (guesses.keys() - tagged_guesses.keys())) - tagged_nouns.keys()
    return {
        "nouns": ranked_nouns,
        "guesses": ranked_guesses,
        "secrets": secrets,
        "rude": sorted({w for w in spellings if corrections.is_rude(w, w in nouns)} - set(secrets)),
        "rude_forms": sorted(w for w in rude_forms if w not in nouns and not fits_guesses(w)),
        "added_forms": sorted(other_forms),
        "spellings": {
            w: written for w, written in (other_forms | spellings).items() if w != written
        },
        "faults": corrections.faults,
        "bases": corrections.bases,
        "added": sorted(added - rarest.keys()),
        "vouched": len(nouns.keys() - rarest.keys()),
        "noun_frequencies": [round(noun_frequency[word], 2) for word in ranked_nouns],
        "guess_frequencies": [round(guess_frequency[word], 2) for word in ranked_guesses],
    }


def _derived_nouns(survey: Survey, corrections: Corrections) -> dict[str, str]:
    return _choose_spellings(
        noun
        for noun, source in survey.get("derived", {}).items()
        if source not in corrections.faults and source not in corrections.rude
    )


def _from_wiktionary(
    survey: Survey, corrections: Corrections, vouched: Container[str]
) -> tuple[dict[str, str], dict[str, str]]:
    """The spellings of the nouns that nothing else vouches for, and of forms to be guesses."""
    unwanted = corrections.faults.keys() | corrections.doubtful.keys()
    entries = {n: f for n, f in survey.get("wiktionary", {}).items() if plain(n) not in unwanted}
    forms = (
        form
        for noun, forms in entries.items()
        # Nothing would tell the computer that a rude noun's forms are rude too.
        if plain(noun) not in corrections.rude
        for form in forms
        if plain(form) not in unwanted and not morphology.readings(plain(form))
    )
    nouns = (noun for noun in entries if plain(noun) not in vouched)
    return _choose_spellings(nouns), _choose_spellings(forms)


def _forms_of_added(word: str, spelling: str) -> set[str]:
    """Its entry gives them, even one that takes it for a name. An adjective's need no adding."""
    found = morphology.readings(word)
    if not found:
        return morphology.likely_forms(spelling)
    forms = (form for base in found if base.is_base_noun for form in morphology.forms(base))
    return {form.spelling for form in forms if not form.tags & morphology.MISSPELLINGS}


def _choose_spellings(spellings: Iterable[str]) -> dict[str, str]:
    """One spelling a word. Where both are words, as небо and нёбо, the one without ё."""
    return {plain(spelling): spelling for spelling in sorted(spellings, reverse=True)}


def _ranked(frequency: dict[str, float], last: dict[str, str]) -> list[str]:
    return sorted(frequency, key=lambda word: (word in last, -frequency[word], word))
