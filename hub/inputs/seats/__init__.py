"""Tracks which buttons and seats are at the table, and how good their connections are."""
