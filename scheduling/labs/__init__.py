"""Labs and examples: the file format, its checks, and the built-in course. Nothing here imports Django."""
