"""What a game's sheets.py draws with, for playing without a box."""
