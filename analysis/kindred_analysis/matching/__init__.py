"""Declarations to findings: candidates, pair signals, quiet rules and grouping."""
