"""The limits of docs/limits.md. Each case is built and run in a process with capped memory and CPU time."""

import pytest

from tests.support.capped import capped_process, in_time


@pytest.fixture(scope="module")
def capped():
    with capped_process() as process:
        yield lambda *call: process.submit(in_time, *call).result()
