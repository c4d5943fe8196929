"""All that an organiser can do, each thing a form that calls a service. See `base`."""
