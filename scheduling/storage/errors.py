class Refusal(Exception):
    """A request that is turned down, with a translated sentence for the visitor. Nothing was changed."""

    def __init__(self, text: str, status: int = 400) -> None:
        super().__init__(text)
        self.text = text
        self.status = status
