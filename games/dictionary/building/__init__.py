"""Makes the word lists from pymorphy3, wordfreq and the project's corrections."""
