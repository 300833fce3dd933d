"""A saved e-mail as the text that an operator would have pasted."""

from grounded.core.errors import InvalidInputError, TooLargeError
from grounded.core.values import MAX_QUESTION_CHARACTERS
from grounded.knowledge import FileParser, subject_and_body


class Tickets:
    def __init__(self, parser: FileParser) -> None:
        self._parser = parser

    def read(self, filename: str, data: bytes) -> str:
        """The subject and the body. Nothing is stored, and attachments are not read."""
        if not filename.lower().endswith(".eml"):
            raise InvalidInputError("Only an e-mail saved as .eml can be dropped here. Paste any other ticket as text.")
        subject, body = subject_and_body(self._parser, data)
        text = f"Subject: {subject}\n\n{body}".strip() if subject else body
        if len(text) > MAX_QUESTION_CHARACTERS:
            raise TooLargeError(
                f"The e-mail has over {MAX_QUESTION_CHARACTERS:,} characters. Paste the part that asks."
            )
        return text
