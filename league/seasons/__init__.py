"""Entries, rounds, results, standings and the scheduler."""
