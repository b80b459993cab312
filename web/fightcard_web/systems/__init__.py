"""One folder a system: its manifest, Python, templates and CSS."""
