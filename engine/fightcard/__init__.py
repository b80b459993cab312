"""The rules of four homebrew combat systems, and all that follows from them."""
