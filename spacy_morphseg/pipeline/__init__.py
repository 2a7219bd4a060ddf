"""The component, its extensions, composing vectors, and layers for downstream models."""
