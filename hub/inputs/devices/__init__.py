"""The drivers for GPIO, MQTT and serial ports, which post what they read to the table."""
