"""The MicroPython program of an ESP32 seat."""

VERSION = "0.3.0"
