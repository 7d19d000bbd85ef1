"""Lets a job go on after a failure: an error's `ranks`, `shrink_group` and `reconfigure`."""

from . import errors, reconfigure, shrink


def register() -> None:
    errors.register()
    shrink.register()
    reconfigure.register()
