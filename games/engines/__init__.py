"""Dealing, computer players and reviews. They see views and word lists, and know no Django."""
