"""Keeps the game under way, and makes a row for the journal from every change."""
