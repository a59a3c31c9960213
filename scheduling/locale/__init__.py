"""The translation catalogues, and the tool that keeps them: `python -m scheduling.locale`."""
