"""Everything that an organiser can do. Each action is a form that calls a service: see `base`."""
