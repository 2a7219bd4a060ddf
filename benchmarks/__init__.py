"""Benchmarks. They take the data folder as an argument: see docs/results.md."""
