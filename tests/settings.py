"""The real settings, cut off from the developer's own data, database and broker."""

import atexit
import os
import shutil
import tempfile

for name in [name for name in os.environ if name.startswith("CORNER_OFFICE_")]:
    del os.environ[name]
os.environ.pop("REDIS_URL", None)
# The contract suite runs a second time on a throwaway PostgreSQL, which it names here.
os.environ["DATABASE_URL"] = os.environ.get("CONTRACT_DATABASE_URL", "")
os.environ["CORNER_OFFICE_HOME"] = tempfile.mkdtemp(prefix="corner-office-")
os.environ["CORNER_OFFICE_BOT_PACE"] = "0"
atexit.register(shutil.rmtree, os.environ["CORNER_OFFICE_HOME"], ignore_errors=True)

from league.config.settings import *  # noqa: E402, F403

PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
# Finds a static file when it is asked for, rather than all of them for every test client.
WHITENOISE_AUTOREFRESH = True
