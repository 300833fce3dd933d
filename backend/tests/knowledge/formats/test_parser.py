import signal
from contextlib import closing

import pytest

from grounded.knowledge.formats.parser import FileParser
from grounded.knowledge.types import Content, UnreachedError, UnreadableError
from tests.support.files import docx, lines, paragraph, pdf, zipped

GOOD = Content(b"Refunds take 14 days.")


def unheeded(*_):
    pass


@pytest.fixture(scope="module")
def parser():
    with closing(FileParser()) as parser:
        yield parser


def test_pages_are_counted_as_they_are_read(parser):
    counts = []
    parser.read("A.PDF", Content(pdf(lines("One."), lines("Two."))), lambda *count: counts.append(count))
    assert [count for count in dict.fromkeys(counts) if count != (0, 0)] == [(1, 2), (2, 2)]


def test_a_parser_that_fails_costs_one_file(parser):
    with pytest.raises(UnreadableError, match="damaged"):
        parser.read("a.docx", Content(zipped({"word/document.xml": "<a"})), unheeded)
    assert parser.read("a.txt", GOOD, unheeded).text == "Refunds take 14 days."


def test_a_worker_that_dies_is_replaced(parser):
    parser.read("a.txt", GOOD, unheeded)
    worker = parser._idle_worker()
    parser._idle.put(worker)
    slow = Content(b"<p>word</p>" * 2_000_000)
    with pytest.raises(UnreachedError, match="crashed"):
        parser.read("a.html", slow, lambda *_: worker._process.kill())
    assert parser.read("a.txt", GOOD, unheeded).text == "Refunds take 14 days."


def test_a_file_that_takes_too_long_is_given_up():
    with closing(FileParser(seconds=0.3)) as parser, pytest.raises(UnreachedError, match=r"0\.3 seconds"):
        parser.read("a.html", Content(b"<p>word</p>" * 2_000_000), unheeded)


def test_a_frozen_worker_is_given_up_while_it_is_handed_a_file():
    with closing(FileParser()) as parser:
        parser.read("a.txt", GOOD, unheeded)
        worker = parser._idle_worker()
        worker._process.send_signal(signal.SIGSTOP)
        parser._idle.put(worker)
        parser._seconds = 0.3
        with pytest.raises(UnreachedError, match=r"0\.3 seconds"):
            parser.read("a.txt", Content(b"word " * 1_000_000), unheeded)


def test_a_file_that_takes_too_much_memory_is_given_up():
    with closing(FileParser(memory_bytes=150 * 2**20)) as parser:
        with pytest.raises(UnreadableError, match="memory"):
            parser.read("a.docx", Content(docx(paragraph("word " * 30_000_000))), unheeded)
        assert parser._idle_worker() is None
        assert parser.read("a.txt", GOOD, unheeded).text == "Refunds take 14 days."


def test_a_ticket_is_read_while_documents_take_up_their_workers(monkeypatch):
    monkeypatch.setattr("grounded.knowledge.formats.parser.WORKERS", 1)
    with closing(FileParser()) as parser:
        meanwhile = []

        def read_a_ticket(*_):
            meanwhile.append(parser.read("a.txt", GOOD, unheeded, guesses=True).text)

        parser.read("a.pdf", Content(pdf(lines("One."))), read_a_ticket)
    assert meanwhile[0] == "Refunds take 14 days."
