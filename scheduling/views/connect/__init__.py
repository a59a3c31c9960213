"""Real clients: the Connect dialog, and the Kubernetes API under a key's address."""
