"""The lobby and the game under way: every change to them, and its row for the journal."""
