from django.db import migrations


def drop_unfair_verdicts(apps, schema_editor):
    """A timeout is no choice. And a review that names no `vocabulary` took its rare words from the
    whole dictionary, where most are obscure."""
    reviews = apps.get_model("play", "Review").objects
    done = reviews.filter(game__kind="slovoboy", result__isnull=False)
    for key in list(done.values_list("pk", flat=True)):
        result, played = reviews.values_list("result", "game__moves").get(pk=key)
        is_changed = False
        for entry, move in zip(result["moves"], played, strict=False):
            better = entry.get("better") or {}
            if better.get("common") is False and "vocabulary" not in result:
                entry["better"], entry["verdict"], is_changed = None, None, True
            elif move == {"timeout": True} and entry.get("verdict"):
                entry["verdict"], is_changed = None, True
        if is_changed:
            reviews.filter(pk=key).update(result=result)


class Migration(migrations.Migration):
    dependencies = [("play", "0005_presence")]

    operations = [migrations.RunPython(drop_unfair_verdicts, migrations.RunPython.noop)]
