"""The Django project and the `clustersim` command."""
