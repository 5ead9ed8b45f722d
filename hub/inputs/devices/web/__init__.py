"""Seats in a browser, and the key that lets a browser in."""
