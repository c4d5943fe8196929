from django.db import migrations, models


class Migration(migrations.Migration):
    initial = True

    operations = [
        migrations.CreateModel(
            name="Review",
            fields=[
                ("id", models.UUIDField(primary_key=True, serialize=False)),
                ("table", models.UUIDField(db_index=True)),
                ("hand", models.PositiveIntegerField()),
                ("league", models.UUIDField()),
                ("done", models.PositiveIntegerField(default=0)),
                ("total", models.PositiveIntegerField(default=0)),
                ("studies", models.TextField(default="[]")),
                ("report", models.TextField(default="")),
            ],
        ),
    ]
