"""One package a system. Only the registry imports them."""
