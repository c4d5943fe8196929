"""E-mail, chat and calendars, sent from an outbox."""
