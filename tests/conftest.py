import gc
import os
from collections import Counter

import pytest
from hypothesis import settings

collect_ignore = ["pi"]  # It boots a virtual Pi, for `make test-pi`.

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")


def pytest_addoption(parser):
    parser.addoption("--no-skips", action="store_true", help="count a skipped test as failed")


def pytest_xdist_auto_num_workers():
    """More than one to a core, as the tests of real programs spend much of their time waiting."""
    return min(2 * (os.cpu_count() or 1), 12)


def pytest_collection_finish():
    """Or each full collection of garbage would go through every library and test again."""
    gc.freeze()
    gc.set_threshold(20_000)


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport(item, call):
    report = yield
    if report.skipped and item.config.getoption("--no-skips"):
        report.outcome = "failed"
    return report


def pytest_terminal_summary(terminalreporter):
    """One line for each missing program, however many tests need it."""
    reasons = Counter(report.longrepr[-1] for report in terminalreporter.stats.get("skipped", ()))
    for reason, count in reasons.items():
        terminalreporter.line(f"{reason} ({count} skipped)".removeprefix("Skipped: "), yellow=True)
