"""The machine: files, the cache, processes and git. Nothing here knows what a finding is."""
