"""Text tools that behave as GNU's do, on the scenario's own files."""
