import os

import django

from league.config.body_limit import limit_bodies
from league.config.handler import Handler

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "league.config.settings")
django.setup(set_prefix=False)

from league.web.pulse import with_pulse  # noqa: E402  Django must be set up first.

application = with_pulse(limit_bodies(Handler()))
