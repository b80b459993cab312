"""Each system's screens. A folder here has `builder.BUILDERS` and `tracker.TRACKERS`, by id."""
