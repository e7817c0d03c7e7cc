from datetime import timedelta

from django.db import migrations
from django.db.models import F
from django.utils import timezone


def fill(apps, schema_editor):
    challenges = apps.get_model("lobby", "Challenge").objects
    challenges.update(
        in_lobby=F("public"), made_at=F("expires_at") - timedelta(hours=24), source="challenge"
    )
    # One that had left the lobby with its author was cancelled, and stays so.
    challenges.filter(closed_at=None, held_until__lt=timezone.now()).update(
        closed_at=F("held_until")
    )


class Migration(migrations.Migration):
    dependencies = [("lobby", "0002_whole_terms")]

    operations = [migrations.RunPython(fill, migrations.RunPython.noop)]
