"""What cuts words at run time."""

DEFAULT_GRANULARITY = 0.5
