"""Feature location and traceability on public data sets."""
