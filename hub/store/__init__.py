"""All that is kept on the disk: the journal and its history, the decks and the config."""
