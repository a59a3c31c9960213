"""The control loops, one a file, in the order that settling runs them."""

from scheduling.engine.controllers.base import Controller

CONTROLLERS: list[Controller] = []
