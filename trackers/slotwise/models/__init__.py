"""The models, their common interface, and the bundle that stores them."""
