"""Ranks library declarations, and decides which of them a method re-implements. No index depends on this."""
