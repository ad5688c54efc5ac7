"""Waiting for something outside this process that sends no event."""

import time

PATIENCE_S = 30


def until(condition, what, patience=PATIENCE_S):
    """Returns the first true result of `condition`."""
    deadline = time.monotonic() + patience
    while not (result := condition()):
        assert time.monotonic() < deadline, f"gave up waiting for {what}"
        time.sleep(0.02)
    return result
