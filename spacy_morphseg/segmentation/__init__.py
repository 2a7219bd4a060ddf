"""Üstün and Can's models, the `evidence` method, and the run-time segmenter."""

DEFAULT_GRANULARITY = 0.5
