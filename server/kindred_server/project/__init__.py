"""What a project has on disk: sources, documents, builds, JDKs and archives."""
