"""The Быки и коровы solver, duel player and review."""
