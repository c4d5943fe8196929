"""The search behind the catalogue of starters: `python -m league.pairing.find_starters`."""
