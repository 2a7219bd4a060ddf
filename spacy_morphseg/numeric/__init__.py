"""Array helpers that know nothing of words."""
