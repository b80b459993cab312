"""Builds the static site: `assemble.build_site()` gives every file by its path."""
