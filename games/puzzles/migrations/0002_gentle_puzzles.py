from django.db import migrations


def make_room(apps, schema_editor):
    """Ratings below 700 now mark the `deduce` puzzles that a newcomer is given first."""
    puzzles = apps.get_model("puzzles", "Puzzle").objects
    puzzles.filter(goal="deduce", rating__lt=700).update(rating=700)


class Migration(migrations.Migration):
    dependencies = [("puzzles", "0001_initial")]
    operations = [migrations.RunPython(make_room, migrations.RunPython.noop)]
