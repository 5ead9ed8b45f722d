"""Whose hand it was and who was first, for any game."""
