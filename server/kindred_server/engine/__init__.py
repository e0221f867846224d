"""The snapshot of a workspace, and a module for each service that all fronts share."""
