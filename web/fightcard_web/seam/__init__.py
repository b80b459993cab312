"""What a system may supply to the screens, and the defaults for what it leaves out."""
