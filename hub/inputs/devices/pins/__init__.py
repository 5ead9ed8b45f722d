"""Buttons and lamps on the Pi's header."""
