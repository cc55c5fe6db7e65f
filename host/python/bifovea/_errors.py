"""The exceptions. An argument of the wrong type or dtype raises a plain TypeError."""


class Error(Exception):
    """The base of bifovea's errors. The message names what is at fault."""


class ParameterError(Error, ValueError):
    """An argument is out of range, or does not fit the other arguments."""


class FileError(Error, OSError):
    """A file or a saved state is missing, damaged, too large or cannot be written."""


class DeviceError(Error, RuntimeError):
    """A device is missing, too small for the job, or has failed."""


for _error in (Error, ParameterError, FileError, DeviceError):
    _error.__module__ = "bifovea"
