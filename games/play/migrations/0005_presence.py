from django.db import migrations, models
from django.db.models import F


def carry_over(apps, schema_editor):
    """A slow game's offer of a rematch had a date to lapse on. Every other hold was a lease."""
    held = apps.get_model("play", "Game").objects.filter(held_until__isnull=False)
    is_lease = models.Q(ended_at=None) | models.Q(turn_seconds__range=(1, 3599))
    held.filter(is_lease).update(needs_presence=True)
    held.exclude(is_lease).update(due_at=F("held_until"))


class Migration(migrations.Migration):
    dependencies = [("play", "0004_clubs_games")]

    operations = [
        migrations.AddField(
            "game", "needs_presence", models.BooleanField(db_default=False, default=False)
        ),
        migrations.RunPython(carry_over, migrations.RunPython.noop),
        migrations.RemoveIndex("game", "games_held"),
        migrations.RemoveField("game", "held_until"),
        migrations.AddIndex(
            "game",
            models.Index(
                condition=models.Q(needs_presence=True),
                fields=["id"],
                name="games_needing_presence",
            ),
        ),
    ]
