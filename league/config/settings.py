"""Django's settings. The defaults are safe, and only environment variables change them."""

import os
from pathlib import Path

import django_stubs_ext

from league.config import environment, home, sign_in
from league.config.api import *  # noqa: F403
from league.config.notices import *  # noqa: F403

django_stubs_ext.monkeypatch()

DATA_FOLDER = home.data_folder()
SECRET_KEY = os.environ.get("CORNER_OFFICE_SECRET_KEY") or home.secret_key(DATA_FOLDER)
DEBUG = False
BOT_PACE = environment.bot_pace()
REDIS_URL = environment.redis_url()
DATABASES = {"default": environment.database(DATA_FOLDER)}

PUBLIC_URL = ""
globals().update(environment.address_settings(os.environ.get("CORNER_OFFICE_PUBLIC_URL", "")))
# These checks ask for HSTS on subdomains and in browsers' preload lists. Either would force HTTPS
# on a company's other hosts, which is not this service's to decide.
SILENCED_SYSTEM_CHECKS = ["security.W005", "security.W021"]

INSTALLED_APPS = [
    "api",
    "league.admin",
    "league.web",
    "league.notices",
    "league.review",
    "league.tv",
    "league.seasons",
    "league.tables",
    "league.members",
    "league.work",
    "league.log",
    "django.contrib.admin.apps.SimpleAdminConfig",
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.sessions",
    "django.contrib.messages",
    "django.contrib.staticfiles",
    "rest_framework",
    "drf_spectacular",
    "drf_spectacular_sidecar",
]

MIDDLEWARE = [
    "league.config.https.presume_https",
    "django.middleware.security.SecurityMiddleware",
    "whitenoise.middleware.WhiteNoiseMiddleware",
    "league.web.security.content_security_policy",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "league.web.accounts.sessions.renew_sign_in",
    "django.middleware.common.CommonMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "league.web.zones.one_zone_a_page",
    "django.contrib.messages.middleware.MessageMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "league.web.errors.MissingGames",
]

ROOT_URLCONF = "league.config.urls"
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"

# A wheel carries the templates inside this package; a checkout keeps them at its top level.
_HERE = Path(__file__).resolve().parent
_TEMPLATES = (
    _HERE / "templates" if (_HERE / "templates").is_dir() else _HERE.parents[1] / "templates"
)
# The games' own templates and static files come last, so that none can replace one of ours.
_TEMPLATE_LOADERS = [
    "django.template.loaders.filesystem.Loader",
    "django.template.loaders.app_directories.Loader",
    "league.config.plug_ins.Templates",
]
TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "DIRS": [_TEMPLATES],
        "OPTIONS": {
            "loaders": [("django.template.loaders.cached.Loader", _TEMPLATE_LOADERS)],
            "context_processors": [
                "django.template.context_processors.request",
                "django.contrib.auth.context_processors.auth",
                "django.contrib.messages.context_processors.messages",
            ],
        },
    },
]

# Drawn parts of pages have a cache of their own, so that they cannot push out sign-in's entries.
CACHES = {
    name: {"BACKEND": "django.core.cache.backends.locmem.LocMemCache", "LOCATION": name}
    for name in ("default", "template_fragments")
}

# Static files are served straight from the installed packages, so there is nothing to collect.
STATIC_URL = "/static/"
STATICFILES_FINDERS = [
    "django.contrib.staticfiles.finders.AppDirectoriesFinder",
    "league.config.plug_ins.StaticFiles",
]
WHITENOISE_USE_FINDERS = True

AUTH_USER_MODEL = "members.Account"
AUTH_PASSWORD_VALIDATORS = [
    {"NAME": f"django.contrib.auth.password_validation.{name}Validator"}
    for name in ("UserAttributeSimilarity", "MinimumLength", "CommonPassword", "NumericPassword")
]
LOGIN_URL = "sign-in"
LOGIN_REDIRECT_URL = LOGOUT_REDIRECT_URL = "home"
SESSION_COOKIE_AGE = 365 * 24 * 60 * 60

COMPANY_ISSUER = sign_in.issuer()
COMPANY_DOMAINS = sign_in.domains()
if COMPANY_ISSUER:
    INSTALLED_APPS += [
        "allauth",
        "allauth.account",
        "allauth.socialaccount",
        "allauth.socialaccount.providers.openid_connect",
    ]
    MIDDLEWARE += ["allauth.account.middleware.AccountMiddleware"]
    SOCIALACCOUNT_ADAPTER = "league.web.accounts.sso.Adapter"
    SOCIALACCOUNT_PROVIDERS = sign_in.providers()

LANGUAGE_CODE = "en-gb"
TIME_ZONE = "UTC"

LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {"discreet": {"()": "league.config.logs.Discreet"}},
    "handlers": {
        "stderr": {"class": "logging.StreamHandler", "formatter": "discreet"},
        "damage": {"class": "league.config.logs.DamageWatch"},
    },
    "root": {"handlers": ["stderr", "damage"], "level": "WARNING"},
    "loggers": {"django": {"handlers": [], "level": "ERROR"}},
}
