from django.dispatch import Signal

pushing = Signal()
"""`user`: each receiver returns more fields for a push to them, such as the app icon's number."""
