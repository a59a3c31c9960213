"""The classroom: presenting, asking the room, and assigned labs."""
