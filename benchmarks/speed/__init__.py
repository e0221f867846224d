"""Times Kindred as whole processes, beside its peers and on its own. `python -m benchmarks.speed --help`."""
