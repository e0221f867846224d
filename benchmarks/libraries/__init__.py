"""Accuracy of matching against libraries. See docs/libraries.md."""
