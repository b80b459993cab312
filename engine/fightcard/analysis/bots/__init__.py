"""How bots pick, and when they move at a table."""
