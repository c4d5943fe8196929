"""The log as a whole: export, import, verify and rebuild."""
