"""Soricut and Och: rules, their directions, the graph of words, and rule sequences."""
