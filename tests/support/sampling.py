"""Shares a test's cases between `make test`, which runs a sample, and `make test-long`."""

import pytest


def sample(cases, *kept):
    """For `parametrize`: every case but those kept is left to `make test-long`."""
    cases = list(cases)
    assert all(case in cases for case in kept), "a case that is kept is not among the cases"
    return [
        case
        if case in kept
        else pytest.param(*case if isinstance(case, tuple) else [case], marks=pytest.mark.long)
        for case in cases
    ]


def sizes(small, full, minutes=0):
    """For `parametrize`: how much a test does in `make test`, and in `make test-long`."""
    return [small, pytest.param(full, marks=pytest.mark.long(minutes=minutes))]
