"""A saved e-mail or a screenshot as the text that an operator would have pasted."""

from collections.abc import Iterator
from contextlib import suppress

from grounded.core.errors import InvalidInputError, TooLargeError
from grounded.core.values import MAX_QUESTION_CHARACTERS
from grounded.knowledge import (
    FileParser,
    UnreadableError,
    as_context,
    attachment_text,
    is_picture,
    mail_pictures,
    subject_and_body,
)

MOST_SCREENSHOTS = 5
LONGEST_SCREENSHOT = 4_000


class Tickets:
    def __init__(self, parser: FileParser) -> None:
        self._parser = parser

    def read(self, filename: str, data: bytes) -> str:
        """The subject, the body, and the text of screenshots as context. Nothing is stored."""
        if is_picture(data):
            return self._screenshot(data)
        if not filename.lower().endswith(".eml"):
            raise InvalidInputError(
                "Only an e-mail saved as .eml, or a screenshot as PNG or JPEG, can be dropped here. "
                "Paste any other ticket as text."
            )
        subject, body = subject_and_body(self._parser, data)
        text = "\n\n".join(filter(None, [subject and f"Subject: {subject}", body, *self._screenshots(data)]))
        if len(text) > MAX_QUESTION_CHARACTERS:
            raise TooLargeError(
                f"The e-mail has over {MAX_QUESTION_CHARACTERS:,} characters. Paste the part that asks."
            )
        return text

    def _screenshots(self, mail: bytes) -> Iterator[str]:
        """The largest pictures, since the smallest are the icons of a signature."""
        for picture in sorted(dict.fromkeys(mail_pictures(mail)), key=len, reverse=True)[:MOST_SCREENSHOTS]:
            with suppress(UnreadableError):  # A photograph is no reason to refuse the ticket.
                yield self._screenshot(picture)

    def _screenshot(self, picture: bytes) -> str:
        return as_context(attachment_text(self._parser, "screenshot.png", picture)[:LONGEST_SCREENSHOT])
