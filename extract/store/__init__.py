"""The data directory: where its files stand, and how they are written and read."""
