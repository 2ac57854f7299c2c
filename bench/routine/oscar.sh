#!/bin/bash
# oscar.sh CACHE DATA: sets up an empty django-oscar shop with the customer clerk@example.test, asks for a port, and serves.
set -euo pipefail
cache=$1 data=$2
python=$cache/venv/bin/python
if [ ! -x "$cache/venv/bin/django-admin" ]; then
  python3 -m venv "$cache/venv"
  "$python" -m pip install -q django-oscar==4.2.1 Django==5.2.20 django-treebeard==7.0.3 sorl-thumbnail==12.11.0 >&2
fi

cd "$data"
cat >urls.py <<'END'
from django.apps import apps
from django.urls import include, path
urlpatterns = [path("i18n/", include("django.conf.urls.i18n")), path("", include(apps.get_app_config("oscar").urls[0]))]
END
cat >settings.py <<'END'
import oscar
from oscar.defaults import *
SECRET_KEY, ALLOWED_HOSTS, SITE_ID, ROOT_URLCONF, STATIC_URL = "bench", ["127.0.0.1"], 1, "urls", "/static/"
DEFAULT_AUTO_FIELD = "django.db.models.AutoField"
INSTALLED_APPS = oscar.INSTALLED_APPS + ["sorl.thumbnail"]
DATABASES = {"default": {"ENGINE": "django.db.backends.sqlite3", "NAME": "shop.db", "OPTIONS": {"timeout": 30}}}
HAYSTACK_CONNECTIONS = {"default": {"ENGINE": "haystack.backends.simple_backend.SimpleEngine"}}
AUTHENTICATION_BACKENDS = ["oscar.apps.customer.auth_backends.EmailBackend"]
MIDDLEWARE = [f"django.{name}Middleware" for name in (
    "contrib.sessions.middleware.Session", "middleware.csrf.CsrfView", "contrib.auth.middleware.Authentication", "contrib.messages.middleware.Message",
)] + ["oscar.apps.basket.middleware.BasketMiddleware"]
TEMPLATES = [{"BACKEND": "django.template.backends.django.DjangoTemplates", "APP_DIRS": True, "OPTIONS": {"context_processors": [
    "django.template.context_processors.request", "django.contrib.auth.context_processors.auth", "django.contrib.messages.context_processors.messages",
    "oscar.apps.search.context_processors.search_form", "oscar.core.context_processors.metadata",
]}}]
END
export PYTHONPATH=$data DJANGO_SETTINGS_MODULE=settings
# Making the tables takes a minute, so they are kept.
if ! cp "$cache/routine-empty.db" shop.db 2>/dev/null; then
  "$python" -m django migrate -v 0 >&2
  cp shop.db "$cache/routine-empty.db"
fi
"$python" -m django shell -v 0 >&2 <<'END'
import os
from django.contrib.auth.models import User
from oscar.apps.address.models import Country
User.objects.create_user("clerk", "clerk@example.test", os.environ["PASSWORD"])
for code, name in ("DE", "Germany"), ("FR", "France"):
    Country.objects.create(iso_3166_1_a2=code, name=name, printable_name=name, is_shipping_country=True)
END
echo port
read -r port
exec "$python" -m django runserver --noreload --insecure "127.0.0.1:$port" >log 2>&1
