"""The review of a finished fight: how it swung, and why."""
