"""Finds the libraries that a workspace can use, and keeps their indexes and findings."""
