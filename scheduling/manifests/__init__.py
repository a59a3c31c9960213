"""Reading and writing the text that people bring: YAML, dumps and their secrets."""
