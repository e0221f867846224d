"""Tells the code that a change wrote from the code that it kept or moved."""
