class Refusal(Exception):
    """A request that is turned down, with a translated sentence for the visitor. Nothing was changed."""

    def __init__(self, text: str, status: int = 400) -> None:
        super().__init__(text)
        self.text = text
        self.status = status


class Busy(Refusal):
    """A refusal that is over as soon as others have finished."""


def is_database_busy(error: Exception) -> bool:
    """Whether a database error only says that somebody else held SQLite's lock."""
    return getattr(error.__cause__, "sqlite_errorname", "").startswith("SQLITE_BUSY")
