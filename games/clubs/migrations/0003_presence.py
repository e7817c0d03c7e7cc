from django.db import migrations


class Migration(migrations.Migration):
    dependencies = [
        ("clubs", "0002_closing_and_removing"),
    ]

    operations = [
        migrations.RemoveField(
            model_name="member",
            name="here_until",
        ),
    ]
