"""Everything that touches the world: files, caches, processes and the fronts."""
