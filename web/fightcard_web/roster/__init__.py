"""The roster, the character page and the builder."""
