"""A failed validation, in words."""

from pydantic import ValidationError


def describe_faults(error: ValidationError) -> str:
    """Unlike pydantic's own text, it does not repeat the input, which may hold a secret."""
    faults = []
    for fault in error.errors():
        place = ".".join(map(str, fault["loc"]))
        message = fault["msg"].removeprefix("Value error, ")
        faults.append(f"{place}: {message}" if place else message)
    return "; ".join(faults) + "."
