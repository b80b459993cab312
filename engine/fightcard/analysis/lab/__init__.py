"""The playtest lab, and the review of a finished duel."""
