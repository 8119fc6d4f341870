"""What glyphalign raises and warns of."""


class InputError(ValueError):
    """A file or an option cannot be used. The message is one line that names it and the cause."""


class WrongCall(InputError):
    """The arguments contradict each other. Nothing was written."""


class GlyphalignWarning(UserWarning):
    """The result is usable, but the user should know how it came about."""
