from contextlib import closing

import pytest

from tests.windows.wine import Wine


@pytest.fixture(scope="module")
def wine(tmp_path_factory):
    with closing(Wine(tmp_path_factory.mktemp("windows"))) as wine:
        yield wine
