from django.db import migrations, models


def carry_over(apps, schema_editor):
    held = apps.get_model("lobby", "Challenge").objects.filter(held_until__isnull=False)
    held.update(needs_presence=True)
    authors = held.exclude(author=None).values_list("author").annotate(models.Max("held_until"))
    presence = apps.get_model("realtime", "Presence")
    presence.objects.bulk_create(
        presence(user_id=author, topic="lobby", until=until) for author, until in authors.order_by()
    )


class Migration(migrations.Migration):
    dependencies = [("lobby", "0004_clubs_words"), ("realtime", "0001_initial")]

    operations = [
        migrations.AddField(
            "challenge", "needs_presence", models.BooleanField(db_default=False, default=False)
        ),
        migrations.RunPython(carry_over, migrations.RunPython.noop),
        migrations.RemoveField("challenge", "held_until"),
        migrations.RemoveField("seek", "held_until"),
        migrations.DeleteModel("Presence"),
    ]
