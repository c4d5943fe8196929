"""Leagues, seasons and tables, kept as an event log."""
