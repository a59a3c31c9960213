"""Will it survive? Room for more replicas, and what losing a node or a zone would do, tried on copies."""
