"""The Performance Review of a finished hand."""
