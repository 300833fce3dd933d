"""The tables of turns."""

from sqlalchemy import JSON, Column, Text

from grounded.platform.database.erasable import erasable_table
from grounded.platform.database.packed import PackedJson, PackedText

turns = erasable_table(
    "turns",
    Column("asked_by", Text, nullable=False),
    Column("verdict", Text, nullable=False),
    Column("draft_use", Text),
    Column("reason", Text, nullable=False),
    Column("confidence", PackedJson, nullable=False),
    Column("requests", JSON, nullable=False),
    Column("unanswered", JSON, nullable=False),
    Column("handoff", PackedText),
    Column("first_turn_id", Text),
    Column("draft_id", Text),
)

# Apart from `turns`, so that counting and listing never read the large answers.
turn_answers = erasable_table(
    "turn_answers",
    Column("folded_question", Text, nullable=False),
    Column("folded_reply", Text, nullable=False),
    Column("reply", Text),
    Column("answer", PackedJson, nullable=False),
)
