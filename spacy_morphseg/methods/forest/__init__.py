"""Learn the derivation forest. Every method gets one, from its own cuts."""
