from typing import Any

from django.db.models.signals import post_delete, post_save
from django.dispatch import receiver

from wordgames.ownership import notices
from wordgames.ownership.models import Notice


@receiver([post_save, post_delete], sender=Notice)
def show_change(**signal: Any) -> None:
    notices.forget()
