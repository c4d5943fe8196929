import os

import django

from league.config.body_limit import limit_bodies
from league.config.handler import Handler

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "league.config.settings")
django.setup(set_prefix=False)

application = limit_bodies(Handler())
