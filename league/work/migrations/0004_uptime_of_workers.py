from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("work", "0003_outage_before_upgrade"),
    ]

    operations = [
        migrations.AddField(
            model_name="uptime",
            name="answered",
            field=models.BigIntegerField(null=True),
        ),
        migrations.AddField(
            model_name="uptime",
            name="worked",
            field=models.BigIntegerField(null=True),
        ),
    ]
