"""A Kubernetes control plane in plain Python: no Django, no I/O, no wall clock, no unseeded randomness."""
