#!/usr/bin/env python
"""The same as the `corner-office` command."""

from league.cli.main import main

if __name__ == "__main__":
    main()
