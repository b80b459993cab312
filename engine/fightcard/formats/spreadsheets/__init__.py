"""Characters from spreadsheets and stat blocks, and back. See docs/spreadsheets.md."""
