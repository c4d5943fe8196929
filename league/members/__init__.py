"""Leagues and who is in them. Names and addresses live here, never in the log."""
