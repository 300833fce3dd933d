"""What is searched for."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Query:
    """A story finds the right article, but it may also be about something else. So the text is searched alone too."""

    text: str
    in_context: str = ""
    """The same text after its context, if it has one."""
    context_weight: float = 0.0
    leans: bool = False
    """Whether it cannot be understood without that."""

    @property
    def weighted(self) -> list[tuple[str, float]]:
        if not self.in_context:
            return [(self.text, 1.0)]
        return [(self.text, 1 - self.context_weight), (self.in_context, self.context_weight)]

    @property
    def shortest(self) -> str:
        """The shorter wording that can be understood, for a model that is too slow to read both."""
        return self.in_context if self.leans and self.in_context else self.text
