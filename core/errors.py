"""Failures that users can mend. Each carries the sentence to show them."""


class MotifmirError(Exception):
    """An expected failure: the command line prints it and exits with status 1."""


class InputError(MotifmirError):
    """The data cannot be used. The message names the file, the place and the cause."""


class OutputError(MotifmirError):
    """The result cannot be written where it was asked for."""


class SettingsError(MotifmirError, ValueError):
    """Options are out of range or contradict each other: exit status 2."""


def require(condition: bool, message: str) -> None:
    """Refuse a setting unless `condition` holds."""
    if not condition:
        raise SettingsError(message)
