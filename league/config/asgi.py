import os
import warnings

from django.core.asgi import get_asgi_application

from league.config.body_limit import limit_bodies

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "league.config.settings")

# WhiteNoise hands over static files synchronously, and Django reads each whole. They are small.
warnings.filterwarnings("ignore", "StreamingHttpResponse must consume synchronous iterators")

application = limit_bodies(get_asgi_application())
