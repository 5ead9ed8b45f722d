"""Seats on Wi-Fi: MQTT, the hub's own broker, and their logins."""
