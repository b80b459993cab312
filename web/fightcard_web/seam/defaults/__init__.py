"""The screens of a system that supplies none of its own."""
