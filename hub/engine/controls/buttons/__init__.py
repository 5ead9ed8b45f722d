"""The bell, challenge and the seats: what each means now, and how a press plays it."""
