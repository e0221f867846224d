"""Reads and edits `kindred.toml`."""
