from django.dispatch import Signal

member_renamed = Signal()
"""`member`."""

member_gone = Signal()
"""`club`, `user`: sent once the change has been committed."""

describing = Signal()
"""`club`: each receiver returns more fields for the club's socket."""
