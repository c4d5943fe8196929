"""Release 0.1.0 did not note when its server ran, so an outage before the upgrade is estimated.

The last event is taken for the server's last sign of life if work is well overdue, or if people
were playing just before. Where nobody has ever signed in or used a token, the seasons are run from
the command line and need no server.
"""

from typing import Any

from django.db import migrations
from django.db.models import Max

from league import clock

_WELL_OVERDUE = 5 * 60 * 1000
_JUST_BEFORE = 2 * _WELL_OVERDUE


def note_last_sign_of_life(apps: Any, schema_editor: Any) -> None:
    uptime = apps.get_model("work", "Uptime").objects
    events = apps.get_model("log", "Event").objects
    signed_in = apps.get_model("members", "Account").objects.exclude(last_login=None)
    by_people = events.filter(actor__startswith="person:")
    overdue = apps.get_model("work", "Job").objects.filter(due__lte=clock.now() - _WELL_OVERDUE)
    is_off = overdue.exists() and (signed_in.exists() or by_people.exists())
    in_play = by_people.filter(time__gte=clock.now() - _JUST_BEFORE)
    if (is_off or in_play.exists()) and not uptime.exists():
        last = events.aggregate(last=Max("time"))["last"]
        if last:
            uptime.create(down_since=0, since=last, until=last)


class Migration(migrations.Migration):
    dependencies = [
        ("work", "0002_uptime"),
        ("log", "0001_initial"),
        ("members", "0001_initial"),
    ]

    operations = [migrations.RunPython(note_last_sign_of_life, migrations.RunPython.noop)]
