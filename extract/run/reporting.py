"""How long work tells its caller what is happening."""


class Reporter:
    """Says nothing. The command's subclass draws progress bars."""

    def begin(self, stage: str, total: int) -> None:
        """A stage of `total` steps starts, which ends the stage before."""

    def advance(self, steps: int = 1) -> None:
        """Some steps of the current stage are done."""

    def detail(self, place: str) -> None:
        """How far a long step has come, such as a book's page."""

    def notice(self, message: str) -> None:
        """Something that the user should know, and that is no fault."""
