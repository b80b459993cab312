"""Fighting Shonen Now: Model Two (`shonen`) and Model One (`shonen-classic`)."""
