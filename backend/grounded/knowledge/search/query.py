"""What is searched for."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Query:
    """A story finds the right article, but it may also be about something else. So the text is searched alone too."""

    text: str
    in_context: str = ""
    """The same text with its context, if it has one."""
    leans: bool = False
    """Whether it cannot be understood without that."""

    @property
    def shortest(self) -> str:
        """The shorter wording that can be understood, for a model that is too slow to read both."""
        return self.in_context if self.leans and self.in_context else self.text
