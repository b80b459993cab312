"""What is stored and sent: files, records, backups and links."""
