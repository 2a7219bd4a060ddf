"""A token's reading in its sentence, and all that follows from it."""
