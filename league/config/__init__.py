"""Settings, URLs, the ASGI app and the Celery app."""
