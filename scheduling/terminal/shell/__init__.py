"""The part of bash's language that tutorials use: scanned, parsed, expanded and run."""
