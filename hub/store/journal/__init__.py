"""The journal: an append-only SQLite file of rows, each with its own checksum."""
