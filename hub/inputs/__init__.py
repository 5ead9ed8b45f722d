"""Turns the raw edges from pins and seats into timed presses."""
