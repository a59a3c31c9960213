"""A small shell with kubectl, text tools and `sim`, acting only on one simulated cluster."""
