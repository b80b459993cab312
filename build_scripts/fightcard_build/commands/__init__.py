"""One module a command. Each has `register(subparsers)` and sets `run` as a default."""
