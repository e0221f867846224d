"""Helpers of real applications, written a second time."""
