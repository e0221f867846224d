"""Indexes the public API of a library from its sources. `matching` compares a workspace with such indexes."""
