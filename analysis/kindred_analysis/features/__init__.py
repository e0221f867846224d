"""Source fragments to counted, weighted terms."""
