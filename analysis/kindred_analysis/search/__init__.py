"""Ranks code for a text: feature location and traceability."""
