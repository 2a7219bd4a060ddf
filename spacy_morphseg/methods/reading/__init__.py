"""Learn to choose among a token's readings."""
