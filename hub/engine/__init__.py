"""Presses and taps in, moves out, and the game under way."""
