"""Sources, settings, cache and background work: the engine that all fronts share."""
