"""A fight on one device: held picks, undo, play by post and merging."""
