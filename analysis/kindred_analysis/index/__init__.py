"""Ranks types and methods by how alike they are."""
