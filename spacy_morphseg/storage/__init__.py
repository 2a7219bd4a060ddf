"""All that is learnt, to bytes and back."""
