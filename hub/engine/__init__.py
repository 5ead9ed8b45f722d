"""The engine turns presses and taps into moves, and keeps the game under way."""
