"""The course, the gallery, the panel beside the board, and writing labs."""
