"""The log as a whole: export, import, backup, restore, verify and rebuild."""
