import pytest

from grounded.core.errors import InvalidInputError
from grounded.evaluation.case_files import read_cases
from grounded.evaluation.cases import Case

SHEET = 'question,expect,gold_docs\n"Hi, café here.\nRefund?",answer,a.md|b c.md\nWho are you?,refuse,\nAnd this?,,\n'
CASES = [
    Case(id="row-1", question="Hi, café here.\nRefund?", expect="answer", gold_docs=["a.md", "b c.md"]),
    Case(id="row-2", question="Who are you?", expect="refuse"),
    Case(id="row-3", question="And this?"),
]


def read(tmp_path, content, name="questions.csv"):
    path = tmp_path / name
    path.write_bytes(content if isinstance(content, bytes) else content.encode())
    return read_cases(path)


def delimited(delimiter):
    return SHEET.replace(",", delimiter).replace(f"Hi{delimiter}", "Hi,")


@pytest.mark.parametrize(
    "content",
    [
        SHEET,
        SHEET.replace("\n", "\r\n").encode("utf-8-sig"),
        SHEET.replace("\n", "\r"),
        SHEET.encode("cp1252"),
        delimited("\t").encode("utf-16"),
        "sep=;\n" + delimited(";"),
        "Support questions, March\n\n" + SHEET + ",,\n\n",
        SHEET.replace("question,expect,gold_docs", '"Question", Expected ,Gold docs,'),
        SHEET.replace(",answer,", ", Yes ,").replace(",refuse,", ",NO,"),
    ],
)
def test_a_sheet_reads_the_same_however_it_was_saved(tmp_path, content):
    assert read(tmp_path, content) == CASES


def test_json_lines_read_like_a_sheet(tmp_path):
    lines = (case.model_dump_json(include={"question", "expect", "gold_docs"}) for case in CASES)
    assert read(tmp_path, "\ufeff" + "\r\n\r\n".join(lines), "questions.jsonl") == CASES


def test_in_a_plain_list_commas_belong_to_the_questions(tmp_path):
    cases = read(tmp_path, "Questions\nHi, how do I pay; by card?\n")
    assert [case.question for case in cases] == ["Hi, how do I pay; by card?"]


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("a.csv", "", "header row"),
        ("a.csv", "How do I pay?\n", 'column called "question"'),
        ("a.csv", "question\n", "no questions"),
        ("a.csv", 'question,expect\n"a\nb",yes\nc,maybe\n', "Line 4 is wrong. expect: 'maybe'"),
        ("a.csv", "question,expect\n,yes\n", "Line 2 is wrong. question"),
        ("a.csv", "question,expect\nHi, how do I pay?,yes\n", "Line 2 has more cells"),
        ("a.csv", 'question,expect\n"Open quote,yes\nNext,no\n', "Line 2 is not valid CSV"),
        ("a.csv", "question,expect,expect\na,yes,no\n", "Two columns"),
        ("a.csv", "id,question\n7,a\n7,b\n", "2 rows have the id '7'"),
        ("a.csv", bytes(range(256)), "binary"),
        ("a.xlsx", "PK", "as CSV"),
        ("a.jsonl", '{"question": "a"}\n{"question": \n', "Line 2 should be one JSON object"),
    ],
)
def test_a_file_that_cannot_be_read_names_the_cause(tmp_path, name, content, cause):
    with pytest.raises(InvalidInputError, match=cause):
        read(tmp_path, content, name)
