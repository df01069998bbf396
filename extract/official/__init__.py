"""Editions of the Central Bureau of Statistics' local authorities file: reading and keeping."""
