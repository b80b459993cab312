"""The one error that is meant for a player's eyes."""


class Refusal(ValueError):
    """Bad input, with a plain message that names the cause. Nothing was changed."""

    def __init__(self, message: str, field: str = "") -> None:
        super().__init__(message)
        self.field = field
        """The dotted path of the input at fault, so that a form can put the message beside it."""
