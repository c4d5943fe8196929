"""The organiser's desk, built on Django's admin."""
