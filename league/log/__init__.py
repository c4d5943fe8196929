"""The append-only event store: append, read, subscribe, verify."""
