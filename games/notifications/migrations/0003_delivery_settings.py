from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("notifications", "0002_presence")]

    operations = [
        migrations.RenameModel("Wishes", "DeliverySettings"),
        migrations.AlterField(
            "deliverysettings",
            "user",
            models.OneToOneField(
                on_delete=models.CASCADE,
                primary_key=True,
                related_name="delivery",
                serialize=False,
                to=settings.AUTH_USER_MODEL,
            ),
        ),
    ]
