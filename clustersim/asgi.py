import sys

import django
from django.conf import settings
from servestatic import ServeStaticASGI

from clustersim import assets, garbage
from clustersim.bodies import limit_bodies
from clustersim.bootstrap import use_settings
from clustersim.handler import PooledHandler

use_settings()
django.setup(set_prefix=False)
site = limit_bodies(PooledHandler(), settings.DATA_UPLOAD_MAX_MEMORY_SIZE)

# A short request gives up the interpreter at every query, and waits this long behind a busy thread to get it back.
sys.setswitchinterval(0.002)
garbage.tune()

if settings.DEBUG:
    application = ServeStaticASGI(site, settings.STATIC_SOURCE, settings.STATIC_URL, autorefresh=True, max_age=0)
else:
    prepared = settings.DATA_DIR / "static" / settings.STATIC_VERSION
    assets.prepare(settings.STATIC_SOURCE, prepared)
    application = ServeStaticASGI(site, prepared, settings.STATIC_URL, immutable_file_test=".")
