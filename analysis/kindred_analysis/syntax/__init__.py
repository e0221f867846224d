"""Java source text to declarations."""
