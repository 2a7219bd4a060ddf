"""Data to a morphology."""
