"""The one error that the library raises about its input."""


class DataError(ValueError):
    """The data cannot answer the question asked. The message names the cause.

    Attributes:
        redundant: The column to drop, if the cause is that one is constant or collinear.

    Examples:
        >>> fit_line([0.1, 0.1, 0.1], [1, 2, 4])
        Traceback (most recent call last):
        explainers.core.errors.DataError: x does not vary, so it has no slope to find
    """

    def __init__(self, message: str, *, redundant: str | None = None) -> None:
        super().__init__(message)
        self.redundant = redundant
