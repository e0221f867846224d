"""The one extraction from a type, a method or a run of statements, which every feature weighs in its own way."""
