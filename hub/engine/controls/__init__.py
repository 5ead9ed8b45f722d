"""Acts in, moves out. Like the rules, it has no clock of its own."""
