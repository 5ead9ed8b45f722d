import gc
import os
from collections import Counter

import pytest
from hypothesis import settings

from hub.file_reader import FileReader
from hub.system import WINDOWS
from tests.programs import Program
from tests.support.browser import SHARED

# The first two have make targets of their own, and a fixture's tests run only once it is installed.
collect_ignore = ["pi", "windows", "fixtures"]
if WINDOWS:
    collect_ignore.append("devices/pins/test_frozen_hub.py")  # It needs signals and terminals.

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")


@pytest.fixture(scope="session", autouse=True)
def _files_are_read_in_this_process():
    """A child for every config and deck would slow the suite. Gives the way that uses one."""
    in_a_child = FileReader.read
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(FileReader, "read", lambda _, how, *args: how(*args))
        yield in_a_child


@pytest.fixture
def real_reader(_files_are_read_in_this_process, monkeypatch):
    monkeypatch.setattr(FileReader, "read", _files_are_read_in_this_process)


def pytest_addoption(parser):
    parser.addoption("--no-skips", action="store_true", help="count a skipped test as failed")
    parser.addoption("--no-programs", action="store_true", help="hide every outside program")


def pytest_configure(config):
    if config.getoption("--no-programs"):
        Program.find = lambda program: None


def pytest_xdist_auto_num_workers(config):
    """More than one to a core, as the tests of real programs spend much of their time waiting."""
    to_a_core = 1 if config.getoption("--no-programs") else 2
    return min(to_a_core * (os.cpu_count() or 1), 12)


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    """The longest files go first, so that no core is left alone with one at the end."""
    items[:] = [item for item in items if not (WINDOWS and item.get_closest_marker("unix"))]
    slow = {item.path for item in items if item.get_closest_marker("slow")}
    for item in items:
        if "browser" in item.fixturenames:
            item.add_marker("slow")
    in_a_browser = {item.path for item in items if item.get_closest_marker("slow")}
    items.sort(key=lambda item: (item.path not in slow, item.path not in in_a_browser))
    items.sort(key=_minutes, reverse=True)


def _minutes(item):
    return max((mark.kwargs.get("minutes", 0) for mark in item.iter_markers("long")), default=0)


def pytest_collection_finish():
    """Or each full collection of garbage would go through every library and test again."""
    gc.freeze()
    gc.set_threshold(20_000)


@pytest.hookimpl(wrapper=True)
def pytest_runtest_teardown(item, nextitem):
    """Only one Playwright can run in a thread, and some tests start their own."""
    try:
        return (yield)
    finally:
        if not nextitem or (nextitem.path != item.path and "browser" not in nextitem.fixturenames):
            SHARED.close()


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
