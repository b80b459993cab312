"""A fight in words: transcripts, posts and their markup."""
