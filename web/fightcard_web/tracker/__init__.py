"""The fight screen’s generic parts."""
