"""Plain sentences, previews and suggested fixes, all made from what the engine decided."""
