"""Shares, embeds, portable links, and the pages that lead back to one's own work."""
