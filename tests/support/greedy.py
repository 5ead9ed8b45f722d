"""Ways of reading a file that take too much. A child imports this, so it imports little itself."""

import time


def for_memory(data, name):
    hoard = b"x" * 200_000_000
    time.sleep(10)
    return len(hoard)


def for_time(data, name):
    time.sleep(10)
