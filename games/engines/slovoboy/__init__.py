"""The СловоБой dealer, computer player and review."""
