"""Combo-Based Combat, by Andreas Walters of Metal Weave Games: setups place tokens for procs."""
