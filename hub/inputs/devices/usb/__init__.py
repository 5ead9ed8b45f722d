"""Seats on a cable."""
