"""Django's settings. docs/settings.md lists those that come from the environment."""

from pathlib import Path
from typing import Any

from django.utils.functional import lazy
from django.utils.module_loading import import_string

from wordgames import environment as env

PACKAGE_DIR = Path(__file__).resolve().parent
DATA_DIR = env.data_dir()
DICTIONARY_DIR = DATA_DIR / "dictionary"
REDIS_URL = env.redis_url("REDIS_URL")

TURN_SECONDS = env.count("WORDGAMES_TURN_SECONDS", 90)
RATE_LIMITS = env.switch("WORDGAMES_RATE_LIMITS", default=True)

DEBUG = env.switch("WORDGAMES_DEBUG", default=False)
SECRET_KEY = env.secret_key(DATA_DIR, required=bool(REDIS_URL))
ALLOWED_HOSTS = env.names("ALLOWED_HOSTS", "localhost,127.0.0.1,[::1]")
HTTPS = env.switch("WORDGAMES_HTTPS", default=False)
SITE_URL = env.site_url(is_secure=HTTPS)
SITE_NAME = env.text("WORDGAMES_SITE_NAME")
CONTACT = env.text("WORDGAMES_CONTACT")
NETWORK_URL = ""  # Where others on the network find `serve --host 0.0.0.0`, which sets it.
# The browsers' own: Chrome's two, Firefox's, Safari's and Edge's. A leading dot takes subdomains.
PUSH_HOSTS = [
    host.lower()
    for host in env.names(
        "WORDGAMES_PUSH_HOSTS",
        "fcm.googleapis.com,jmt17.google.com,"
        ".push.services.mozilla.com,.push.apple.com,.notify.windows.com",
    )
]

INSTALLED_APPS = [
    "wordgames",
    "wordgames.ownership.apps.AdminConfig",
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.messages",
    "django.contrib.sessions",
    "django.contrib.staticfiles",
    "allauth",
    "allauth.account",
    "accounts",
    "games.downtime",
    "games.realtime",
    "games.dictionary",
    "games.ratings",
    "games.notifications",
    "games.social",
    "games.play",
    "games.reminders",
    "games.phrases",
    "games.puzzles",
    "games.lobby",
    "games.leaderboards",
    "games.records",
    "games.guestbook",
    "games.clubs",
    "games.daily",
    "games.tournaments",
    "games.classroom",
    "games.account_management",
    "games.demo",
    "wordgames.ownership",
]

MIDDLEWARE = [
    "wordgames.ops.metrics.endpoint",
    "django.middleware.security.SecurityMiddleware",
    "wordgames.web.middleware.StaticFiles",
    "django.middleware.gzip.GZipMiddleware",
    "wordgames.web.middleware.content_security_policy",
    "wordgames.web.sessions.Sessions",
    "django.middleware.locale.LocaleMiddleware",
    "django.middleware.common.CommonMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "django.contrib.messages.middleware.MessageMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "allauth.account.middleware.AccountMiddleware",
    "accounts.middleware.VisitorMiddleware",
    "games.api.middleware.plain_refusals",
    "wordgames.web.middleware.AdminSignInLimit",
    "games.account_management.middleware.keep_guest",
]

ROOT_URLCONF = "wordgames.urls"
TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        # The first is where a wheel keeps them, and the second where a checkout does.
        "DIRS": [
            next(
                folder
                for folder in (PACKAGE_DIR / "templates", PACKAGE_DIR.parent / "templates")
                if folder.is_dir()
            )
        ],
        "APP_DIRS": True,
        "OPTIONS": {
            "context_processors": [
                "django.template.context_processors.i18n",
                "django.template.context_processors.request",
                "django.contrib.auth.context_processors.auth",
                "django.contrib.messages.context_processors.messages",
                "accounts.context.visitor",
                "games.classroom.context.pupil",
                "games.notifications.context.device",
            ]
        },
    }
]

STATIC_URL = "/static/"
STATIC_ROOT = DATA_DIR / "static"
STORAGES = {
    "default": {"BACKEND": "django.core.files.storage.FileSystemStorage"},
    "staticfiles": {"BACKEND": "wordgames.web.storage.StaticStorage"},
}

LANGUAGE_CODE = "ru"
LANGUAGES = [("ru", "Русский"), ("en", "English")]
LANGUAGE_COOKIE_AGE = 365 * 24 * 3600
LANGUAGE_COOKIE_SAMESITE = "Lax"
LOCALE_PATHS = [PACKAGE_DIR / "locale"]
TIME_ZONE = env.time_zone("WORDGAMES_TIME_ZONE", "Europe/Moscow")

# Storage and messaging

DATABASES = {"default": env.database(DATA_DIR)}
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"

# With Redis frozen, anything without these blocks for over 30 s.
_REDIS_TIMEOUTS = {"socket_timeout": 1, "socket_connect_timeout": 1}
CACHES: dict[str, Any]
CELERY_BROKER_TRANSPORT_OPTIONS: dict[str, Any]
if REDIS_URL:
    # Only the database can tell it, and that can't be asked until the settings have been read.
    _PREFIX = lazy(lambda: import_string("games.core.namespace.prefix")(), str)()
    CACHES = {
        "default": {
            "BACKEND": "wordgames.web.cache.ForgivingRedisCache",
            "LOCATION": REDIS_URL,
            "KEY_PREFIX": _PREFIX,
            "OPTIONS": _REDIS_TIMEOUTS,
        }
    }
    CELERY_BROKER_URL = REDIS_URL
    CELERY_BROKER_TRANSPORT = "wordgames.broker:Transport"
    CELERY_BROKER_TRANSPORT_OPTIONS = {
        "max_retries": 0,
        "queue_order_strategy": "sorted",  # By name, which is also by urgency.
        **_REDIS_TIMEOUTS,
    }
else:
    CACHES = {
        "default": {
            "BACKEND": "django.core.cache.backends.locmem.LocMemCache",
            "OPTIONS": {"MAX_ENTRIES": 20_000},
        }
    }
    # Together these cut the wait for a task on the in-memory broker from 850 ms to 15.
    CELERY_BROKER_URL = "memory://localhost/"
    CELERY_BROKER_TRANSPORT_OPTIONS = {"polling_interval": 0.02}
    CELERY_WORKER_TIMER_PRECISION = 0.05
# In a zone with summer time, beat would stop for the hour that autumn repeats.
CELERY_TIMEZONE = "UTC"
# A worker takes all that waits, because it can serve players in turn only if it sees them all.
CELERY_WORKER_PREFETCH_MULTIPLIER = 0
if DATABASES["default"]["ENGINE"].endswith("sqlite3"):
    CELERY_DB_REUSE_MAX = 1000  # It has no pool, and opening it costs more than most tasks.

# Accounts

AUTH_USER_MODEL = "accounts.User"
AUTHENTICATION_BACKENDS = [
    "django.contrib.auth.backends.ModelBackend",
    "allauth.account.auth_backends.AuthenticationBackend",
]
AUTH_PASSWORD_VALIDATORS = [
    {"NAME": "django.contrib.auth.password_validation.MinimumLengthValidator"},
    {"NAME": "django.contrib.auth.password_validation.CommonPasswordValidator"},
]
LOGIN_URL = "account_login"
LOGIN_REDIRECT_URL = "/"
SESSION_ENGINE = "wordgames.web.sessions"
SESSION_COOKIE_AGE = 365 * 24 * 3600  # A guest's session is their only key to their games.

ACCOUNT_ADAPTER = "games.account_management.adapter.AccountAdapter"
ACCOUNT_FORMS = {
    "signup": "accounts.forms.SignupForm",
    "change_password": "games.account_management.forms.ChangePasswordForm",
    "reset_password_from_key": "games.account_management.forms.ResetPasswordKeyForm",
}
ACCOUNT_LOGIN_METHODS = {"username", "email"}
ACCOUNT_SIGNUP_FIELDS = ["username*", "email", "password1*", "password2*"]
ACCOUNT_EMAIL_VERIFICATION = "optional"
ACCOUNT_CHANGE_EMAIL = True
# An address can reset the password, so an open session isn't enough to change it.
ACCOUNT_REAUTHENTICATION_REQUIRED = True
# Several accounts may hold one unconfirmed address. The adapter refuses a confirmed one.
ACCOUNT_PREVENT_ENUMERATION = "strict"
ACCOUNT_EMAIL_SUBJECT_PREFIX = ""
ACCOUNT_SESSION_REMEMBER = True
# A classroom shares one address, so the limits for an address are wide.
ACCOUNT_RATE_LIMITS = RATE_LIMITS and {
    "signup": "120/10m/ip",
    "login": "120/m/ip",
    "login_failed": "60/m/ip,10/5m/key",
    "reset_password": "60/10m/ip,3/10m/key",
    "reset_password_from_key": "60/m/ip",
}

globals().update(env.mail())
EMAIL_TIMEOUT = 10
DEFAULT_FROM_EMAIL = env.text("DEFAULT_FROM_EMAIL", "wordgames@localhost")

# Security and logs

SESSION_COOKIE_SECURE = CSRF_COOKIE_SECURE = LANGUAGE_COOKIE_SECURE = HTTPS
SECURE_SSL_REDIRECT = SECURE_HSTS_INCLUDE_SUBDOMAINS = SECURE_HSTS_PRELOAD = HTTPS
SECURE_HSTS_SECONDS = 30 * 24 * 3600 if HTTPS else 0
SECURE_REDIRECT_EXEMPT = ["^healthz$"]
TRUSTED_PROXIES = env.networks("WORDGAMES_TRUSTED_PROXIES")
METRICS_TOKEN = env.text("WORDGAMES_METRICS_TOKEN")

_LOG_LEVEL = env.choice("WORDGAMES_LOG_LEVEL", "info", "debug", "warning", "error").upper()
LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {
        "line": {
            "class": "wordgames.ops.logs.DiscreetFormatter",
            "format": "%(asctime)s %(levelname)s %(name)s %(message)s",
        }
    },
    "filters": {"brief": {"()": "wordgames.ops.logs.Brief"}},
    "handlers": {
        "console": {"class": "logging.StreamHandler", "formatter": "line", "filters": ["brief"]}
    },
    "root": {"handlers": ["console"], "level": "WARNING"},
    "loggers": {
        "django": {"handlers": [], "level": "WARNING"},
        "django.request": {"level": "ERROR"},
        **{name: {"level": _LOG_LEVEL} for name in ("accounts", "games", "wordgames")},
    },
}
