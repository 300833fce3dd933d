import json
import re

from grounded.core.resources import SAMPLE_DOCS
from grounded.evaluation.case_files import read_cases
from grounded.evaluation.rules import read_baseline
from grounded.evaluation.run import KNOWN_FAILURES, SAMPLE_CASES, SAMPLE_REPORT

CASES = read_cases(SAMPLE_CASES)


def words(text):
    return " ".join(re.findall(r"\w+", text.casefold()))


def test_every_covered_case_names_articles_that_hold_its_phrases():
    for case in CASES:
        assert bool(case.gold_docs) == (case.expect != "refuse"), case.id
        articles = words(" ".join((SAMPLE_DOCS / name).read_text() for name in case.gold_docs))
        assert all(words(phrase) in articles for phrase in case.must_quote), case.id


def test_the_checked_in_report_is_of_these_cases():
    reported = read_baseline(SAMPLE_REPORT).results
    assert [(result.id, result.expect) for result in reported] == [(case.id, case.expect) for case in CASES]


def test_known_failures_are_a_short_list_of_near_misses():
    known = json.loads(KNOWN_FAILURES.read_text())
    assert set(known) <= {case.id for case in CASES if case.bucket == "near_miss"}
    assert len(known) <= 5


def test_the_fictional_mark_is_in_every_sample_and_in_no_quotable_text(sample_workspace):
    documents = sample_workspace.library.documents().items
    assert len(documents) == len(list(SAMPLE_DOCS.iterdir()))
    for document in documents:
        assert "fictional: true" in (SAMPLE_DOCS / document.filename).read_text()
        assert "fictional" not in sample_workspace.library.document(document.id).text.lower()
        assert document.url.startswith("https://help.example.com/")
