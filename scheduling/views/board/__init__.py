"""The board: a stage as a page, and as updates to that page."""

from scheduling.views.board.render import render_page, render_update

__all__ = ["render_page", "render_update"]
