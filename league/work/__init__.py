"""Work that is due. The database holds it; a Celery message only says "look at this one now"."""
