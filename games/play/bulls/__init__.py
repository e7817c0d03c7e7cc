"""What only Быки и коровы has: the day's word, the notebook and the solver."""
