"""Case folding, graphemes, and splitting a token into words."""
