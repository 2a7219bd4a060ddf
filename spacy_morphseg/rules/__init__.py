"""Soricut and Och's rules and graph, and vectors composed through rules."""
