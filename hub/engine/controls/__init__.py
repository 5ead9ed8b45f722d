"""Turns presses and taps into moves. Like the rules, this code never reads a clock."""
