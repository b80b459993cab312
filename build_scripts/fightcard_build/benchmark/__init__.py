"""Measures the built site against an untuned PyScript page. Run it as a module."""
