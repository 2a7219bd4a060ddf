"""Thinc layers that show morphs and composed vectors to downstream models."""
