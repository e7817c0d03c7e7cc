"""Reading and locking stored games, and the stock of boards dealt ahead."""
