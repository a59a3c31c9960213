"""Importing manifests, dumps and other simulators' exports."""
