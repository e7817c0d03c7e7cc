"""The day's word among people: shared results, a family's table and the reminder."""
