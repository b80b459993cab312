"""The players' view: what a second screen or a view-only link shows of a fight."""
