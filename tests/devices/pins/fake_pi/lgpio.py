"""Stands for lgpio and the kernel, under gpiozero's real lgpio factory."""

from pathlib import Path
from types import SimpleNamespace

Path(".lgd-nfy0").touch()  # The real import makes a pipe in the working directory.

SET_PULL_NONE, SET_PULL_UP, SET_PULL_DOWN = 128, 32, 64
RISING_EDGE, FALLING_EDGE, BOTH_EDGES = 1, 2, 3
OUTPUT = 2

labels = {0: "pinctrl-rp1"}
busy = set()
levels, modes, callbacks, debounce = {}, {}, {}, {}


class error(Exception):
    pass


def gpiochip_open(chip):
    if chip not in labels:
        raise error("can not open gpiochip")
    return chip


def gpiochip_close(_handle):
    modes.clear()


def gpio_get_chip_info(handle):
    return [0, 54, f"gpiochip{handle}", labels[handle]]


def gpio_claim_input(_handle, pin, flags=0):
    if pin in busy:
        raise error("GPIO busy")
    modes[pin] = flags


def gpio_claim_output(handle, pin):
    gpio_claim_input(handle, pin, OUTPUT)


def gpio_claim_alert(handle, pin, _edges, flags):
    gpio_claim_input(handle, pin, flags)


def gpio_free(_handle, pin):
    del modes[pin]


def gpio_get_mode(_handle, pin):
    return modes[pin]


def gpio_read(_handle, pin):
    return levels.get(pin, modes[pin] == SET_PULL_UP)


def gpio_write(_handle, pin, level):
    levels[pin] = level


def gpio_set_debounce_micros(_handle, pin, micros):
    debounce[pin] = micros


def callback(_handle, pin, _edges, function):
    callbacks[pin] = function
    return SimpleNamespace(cancel=lambda: callbacks.pop(pin))


def edge(pin, level, nanoseconds):
    """What the kernel reports."""
    levels[pin] = level
    callbacks[pin](0, pin, level, nanoseconds)
