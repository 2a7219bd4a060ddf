class MorphsegError(ValueError):
    """A problem that the user can mend. The message says what, where and how."""
