"""What names mean, as far as source alone tells: scopes, types, calls, effects and access."""
