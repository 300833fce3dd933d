from grounded.core.values import Frozen, Page


class Parcel(Frozen):
    """Describes the class, and no field."""

    carrier: str
    weight: int
    """In grams,
    packing included."""
    label: str
    """As printed."""


class ReturnedParcel(Parcel):
    label: str
    """As the customer wrote it."""


def test_a_schema_describes_each_field_by_the_nearest_docstring_under_it():
    fields = Page[ReturnedParcel].model_json_schema()["$defs"]["ReturnedParcel"]["properties"]
    assert {name: field.get("description") for name, field in fields.items()} == {
        "carrier": None,
        "weight": "In grams,\npacking included.",
        "label": "As the customer wrote it.",
    }
