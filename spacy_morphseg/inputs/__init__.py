"""Readers for corpora, word lists, gold files and vectors."""
