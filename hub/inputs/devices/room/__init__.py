"""What the room is told of a game: events over MQTT, and colours for a WLED strip."""
