"""What classes are about: an LDA model, and labels in words that people wrote."""
