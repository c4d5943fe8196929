"""The rules and the bots: plain Python, with no Django, no I/O and no clock."""
