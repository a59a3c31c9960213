"""Objects, and the API server that guards them."""
