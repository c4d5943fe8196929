"""Django's PostgreSQL backend, with a pool that notices an outage, and its end, promptly."""
