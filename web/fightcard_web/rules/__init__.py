"""The rules pages, and each system’s own tools."""
