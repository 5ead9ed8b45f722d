"""Works out, for any game, whose hand hit the bell and who was first."""
