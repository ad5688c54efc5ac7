"""Failures that the operator can mend."""


class CannotStart(Exception):
    """A command cannot run. Its message is one line, shown in place of a traceback."""
