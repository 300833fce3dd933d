"""Long text cut down to a line."""


def excerpt(text: str, characters: int = 200) -> str:
    """Cuts at a space where one is near. `textwrap.shorten` would leave nothing of a language without spaces."""
    line = " ".join(text.split())
    if len(line) <= characters:
        return line
    last_space = line.rfind(" ", characters // 2, characters)
    return line[: last_space if last_space > 0 else characters - 1] + "…"
