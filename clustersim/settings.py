"""Django's settings, which are safe with nothing set. docs/deploy.md describes the environment variables."""

import os
from pathlib import Path
from urllib.parse import urlsplit

import dj_database_url
from django.core.exceptions import ImproperlyConfigured

from clustersim import assets, bootstrap, environment, limits
from scheduling import network

PACKAGE_DIR = Path(__file__).resolve().parent
# A wheel carries templates/, static/ and docs/ inside the package; a checkout has them beside it.
BASE_DIR = PACKAGE_DIR if (PACKAGE_DIR / "templates").is_dir() else PACKAGE_DIR.parent
DOCS_DIR = BASE_DIR / "docs"
DATA_DIR = environment.data_dir()

DEBUG = environment.switch("DEBUG")
SECRET_KEY = environment.text("SECRET_KEY") or environment.secret_key(DATA_DIR)

# The site's public address, behind a reverse proxy.
SITE_URL = environment.text("URL").rstrip("/")
_site = urlsplit(SITE_URL)
if SITE_URL and (_site.scheme not in ("http", "https") or not _site.hostname or _site.path):
    raise ImproperlyConfigured(f"CLUSTERSIM_URL must look like https://sim.example.org, not {SITE_URL!r}.")
# `serve` sets this to the address that it listens on.
LISTEN_HOST = environment.text("LISTEN_HOST") or "127.0.0.1"
# And this to the number of its workers, unless it is set already.
WORKERS = environment.number("WORKERS", 1)
LIMITS = limits.from_environment(public=bool(SITE_URL)).for_one_of(WORKERS)

ALLOWED_HOSTS = [*network.own_hosts(LISTEN_HOST), *environment.words("ALLOWED_HOSTS")]
if _site.hostname:
    ALLOWED_HOSTS.append(_site.hostname)
    CSRF_TRUSTED_ORIGINS = [SITE_URL]

HTTPS = _site.scheme == "https"
CSRF_COOKIE_SECURE = LANGUAGE_COOKIE_SECURE = SECURE_SSL_REDIRECT = HTTPS
SECURE_HSTS_SECONDS = 365 * 24 * 3600 if HTTPS else 0
SECURE_HSTS_INCLUDE_SUBDOMAINS = SECURE_HSTS_PRELOAD = HTTPS
SECURE_REDIRECT_EXEMPT = ["^healthz$"]
# Browsers ignore this header over plain HTTP, with an error in the console.
SECURE_CROSS_ORIGIN_OPENER_POLICY = "same-origin" if HTTPS else None
CSRF_COOKIE_NAME = "clustersim_csrf"
CSRF_COOKIE_HTTPONLY = True
CSRF_FAILURE_VIEW = "scheduling.views.errors.csrf_failure"
# A form spends up to three bytes on each byte of text.
DATA_UPLOAD_MAX_MEMORY_SIZE = 3 * LIMITS.input_bytes + 2**16
DATA_UPLOAD_MAX_NUMBER_FILES = 1_000  # a dump may have a file for each object

INSTALLED_APPS = ["django.contrib.staticfiles", "scheduling"]
MIDDLEWARE = [
    "django.middleware.security.SecurityMiddleware",
    "scheduling.views.connect.api.ApiMiddleware",
    "django.middleware.gzip.GZipMiddleware",
    "django.middleware.locale.LocaleMiddleware",
    "django.middleware.common.CommonMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "scheduling.middleware.PolicyMiddleware",
    "scheduling.middleware.VisitorMiddleware",
    "scheduling.views.classroom.middleware.RoomMiddleware",
]
ROOT_URLCONF = "clustersim.urls"
TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "DIRS": [BASE_DIR / "templates"],
        "OPTIONS": {
            "context_processors": [
                "django.template.context_processors.request",
                "django.template.context_processors.i18n",
                "scheduling.views.visitors.page_context",
            ]
        },
    }
]

if os.environ.get("DATABASE_URL"):
    DATABASES = {"default": dj_database_url.config()}
else:
    DATABASES = {"default": {"ENGINE": "django.db.backends.sqlite3", "NAME": str(DATA_DIR / "clustersim.sqlite3")}}
if DATABASES["default"]["ENGINE"].endswith("sqlite3"):
    DATABASES["default"]["OPTIONS"] = {
        # FULL: a step that was acknowledged survives a power cut too.
        "init_command": "PRAGMA journal_mode=WAL; PRAGMA synchronous=FULL",
        "transaction_mode": "IMMEDIATE",
        "timeout": 20,
    }
    DATABASES["default"]["CONN_MAX_AGE"] = None
else:
    DATABASES["default"]["ENGINE"] = "clustersim.postgres"
    # There are more threads than PostgreSQL allows connections. Tries to reconnect come ever more slowly, so they
    # end soon, and the next request starts afresh.
    DATABASES["default"].setdefault("OPTIONS", {})["pool"] = {"min_size": 2, "max_size": 16, "reconnect_timeout": 3}
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"

LANGUAGE_CODE = "en"
LANGUAGES = bootstrap.LANGUAGES
LANGUAGE_COOKIE_NAME = "clustersim_language"
LANGUAGE_COOKIE_AGE = 365 * 24 * 3600
LANGUAGE_COOKIE_SAMESITE = "Lax"
TIME_ZONE = "UTC"

STATIC_SOURCE = BASE_DIR / "static"
STATICFILES_DIRS = [STATIC_SOURCE]
STATIC_VERSION = assets.fingerprint(STATIC_SOURCE)
STATIC_URL = f"/static/{STATIC_VERSION}/"

LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "filters": {
        "routes": {"()": "clustersim.logs.RouteInsteadOfPath"},
        "refusals": {"()": "clustersim.logs.RefusalsInOneLine"},
        "upgrades": {"()": "clustersim.logs.WithoutUpgrades"},
    },
    "formatters": {
        "plain": {"class": "clustersim.logs.WithoutKeys", "format": "%(asctime)s %(levelname)s %(message)s"}
    },
    "handlers": {
        "stderr": {
            "class": "logging.StreamHandler",
            "filters": ["routes", "refusals", "upgrades"],
            "formatter": "plain",
        }
    },
    "root": {"handlers": ["stderr"], "level": "WARNING"},
    "loggers": {"django": {"handlers": [], "level": "ERROR"}},
}
