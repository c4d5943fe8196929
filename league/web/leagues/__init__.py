"""The pages on which people follow a league, replay its hands and report its results."""
