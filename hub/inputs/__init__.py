"""Edges in, presses out: the devices, their timing and the seats."""
