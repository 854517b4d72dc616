import time


def eventually(condition, seconds=120):
    """The first true value of `condition()`, which must come within the time given."""
    deadline = time.monotonic() + seconds
    while not (value := condition()):
        assert time.monotonic() < deadline, "the condition never came true"
        time.sleep(0.05)
    return value
