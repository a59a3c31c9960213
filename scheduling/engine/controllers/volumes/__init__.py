"""Volumes, as far as they place pods: binding, provisioning and reclaiming."""
