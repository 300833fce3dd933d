"""What a message is found to ask."""

from grounded.core.values import Frozen


class Request(Frozen):
    """One thing that a message asks."""

    text: str
    context: str = ""
    """What helps to find the passage but need not be in it: the subject, the story, a log, earlier turns."""
