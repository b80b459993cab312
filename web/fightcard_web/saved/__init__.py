"""Characters, editions and fights, kept in a key-value store such as localStorage."""
