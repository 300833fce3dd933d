from contextlib import closing

import pytest

from grounded.knowledge.formats.parser import FileParser
from grounded.knowledge.types import Content, UnreachedError, UnreadableError
from tests.support.files import docx, lines, paragraph, pdf, zipped

GOOD = Content(b"Refunds take 14 days.")


def unheeded(*_):
    pass


@pytest.fixture(scope="module")
def reader():
    with closing(FileParser()) as reader:
        yield reader


def test_pages_are_counted_as_they_are_read(reader):
    counts = []
    reader.read("A.PDF", Content(pdf(lines("One."), lines("Two."))), lambda *count: counts.append(count))
    assert [count for count in dict.fromkeys(counts) if count != (0, 0)] == [(1, 2), (2, 2)]


def test_a_parser_that_fails_costs_one_file(reader):
    with pytest.raises(UnreadableError, match="damaged"):
        reader.read("a.docx", Content(zipped({"word/document.xml": "<a"})), unheeded)
    assert reader.read("a.txt", GOOD, unheeded).text == "Refunds take 14 days."


def test_a_worker_that_dies_is_replaced(reader):
    reader.read("a.txt", GOOD, unheeded)
    worker = reader._idle_worker()
    reader._idle.put(worker)
    slow = Content(b"<p>word</p>" * 2_000_000)
    with pytest.raises(UnreachedError, match="crashed"):
        reader.read("a.html", slow, lambda *_: worker._process.kill())
    assert reader.read("a.txt", GOOD, unheeded).text == "Refunds take 14 days."


def test_a_file_that_takes_too_long_is_given_up():
    with closing(FileParser(seconds=0.3)) as reader, pytest.raises(UnreachedError, match=r"0\.3 seconds"):
        reader.read("a.html", Content(b"<p>word</p>" * 2_000_000), unheeded)


def test_a_file_that_takes_too_much_memory_is_given_up():
    with closing(FileParser(memory_bytes=150 * 2**20)) as reader:
        with pytest.raises(UnreadableError, match="memory"):
            reader.read("a.docx", Content(docx(paragraph("word " * 30_000_000))), unheeded)
        assert reader.read("a.txt", GOOD, unheeded).text == "Refunds take 14 days."
