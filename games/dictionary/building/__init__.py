"""Makes the word lists from pymorphy3, Wiktionary, wordfreq and the project's corrections."""
