"""The `corner-office` command: thin wrappers that parse arguments, call a service and print."""
