from django.dispatch import Signal

blocking = Signal()
"""`user`, `other`: sent in the transaction, before their rows are locked."""
