"""Skip-gram."""
