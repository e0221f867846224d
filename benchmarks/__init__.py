"""Measurements, and the scripts that fit what Kindred ships. Run each as `python -m benchmarks.NAME`."""
