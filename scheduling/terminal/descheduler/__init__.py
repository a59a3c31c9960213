"""DeschedulerPolicy files: finding one in a text, checking it, and the ready ones."""
