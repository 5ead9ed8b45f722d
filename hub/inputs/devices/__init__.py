"""GPIO, MQTT, Mosquitto and serial: bytes and levels in, inputs for the table out."""
