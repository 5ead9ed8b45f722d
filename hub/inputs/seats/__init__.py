"""Which buttons and seats are at the table, and how well each is heard."""
