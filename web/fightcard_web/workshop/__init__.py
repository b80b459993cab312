"""The workshop: changing a system's rules, reading the change, and passing it on."""
