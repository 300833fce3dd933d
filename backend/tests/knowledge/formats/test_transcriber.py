"""One article, with hidden, crossed-out, raised and ticked parts, says the same in every format."""

import random
import re

import pytest
from openpyxl.cell.rich_text import CellRichText, TextBlock
from openpyxl.cell.text import InlineFont

from grounded.knowledge.formats.extract import extract
from grounded.knowledge.formats.transcriber import Transcriber
from grounded.knowledge.types import Extract
from tests.support.files import docx, drawn_pdf, run, xlsx

GOODS = ["lamps", "shades", "cables", "bulbs", "clocks", "mirrors", "rugs", "vases"]


def article(seed):
    """Lines of (look, text), and the lines that a reader would take from them."""
    chance, lines, facts = random.Random(seed), [], []
    for goods in chance.sample(GOODS, 7):
        old, new, note = chance.randint(500, 999), chance.randint(10, 99), chance.randint(1, 12)
        start = ("plain", f"Sending {goods} costs ")
        line, fact = chance.choice(
            [
                ([start, ("struck", f"${old}"), ("plain", f" ${new}.")], f"{start[1]}${new}."),
                ([start, ("plain", f"${new}."), ("hidden", f" We pay ${old}.")], f"{start[1]}${new}."),
                ([start, ("plain", f"${new}"), ("raised", str(note)), ("plain", ".")], f"{start[1]}${new}^{note}."),
                ([("struck", f"We mend {goods} for ${old}.")], None),
                ([("hidden", f"We buy {goods} for ${old}.")], None),
                ([("ticked", ""), ("plain", f" Broken {goods}")], f"☑ Broken {goods}"),
                ([("unticked", ""), ("plain", f" Lost {goods}")], f"☐ (not ticked) Lost {goods}"),
            ]
        )
        lines.append(line)
        facts += [fact] if fact else []
    return [[("plain", "These are our terms.")], *lines], ["These are our terms.", *facts]


def marked_up(lines, line_form, **forms):
    return "".join(line_form.format("".join(forms[look].format(text) for look, text in line)) for line in lines)


def as_markdown(lines):
    boxes = {"ticked": "- [x]", "unticked": "- [ ]"}
    forms = {"plain": "{}", "struck": "~~{}~~", "hidden": "<span hidden>{}</span>", "raised": "<sup>{}</sup>"}
    return marked_up(lines, "{}\n\n", **forms, **boxes).encode()


def as_html(lines):
    boxes = {"ticked": '<input type="checkbox" checked>', "unticked": '<input type="checkbox">'}
    forms = {"plain": "{}", "struck": "<s>{}</s>", "hidden": '<span class="x">{}</span>', "raised": "<sup>{}</sup>"}
    return ("<style>.x { display: none }</style>" + marked_up(lines, "<p>{}</p>", **forms, **boxes)).encode()


def as_word(lines):
    state = '<w:sdtPr><w14:checkbox><w14:checked w14:val="{}"/></w14:checkbox></w:sdtPr>'
    box = f"<w:sdt>{state}<w:sdtContent>{run('☐')}</w:sdtContent></w:sdt>"
    looks = {"plain": "", "struck": "<w:strike/>", "hidden": "<w:vanish/>"}
    looks["raised"] = '<w:vertAlign w:val="superscript"/>'
    forms = {look: run("{}", properties) for look, properties in looks.items()}
    return docx(marked_up(lines, "<w:p>{}</w:p>", **forms, ticked=box.format(1), unticked=box.format(0)))


def as_excel(lines):
    fonts = {"plain": {}, "struck": {"strike": True}, "hidden": {"color": "FFFFFF"}}
    fonts |= {"raised": {"vertAlign": "superscript"}} | {box: {"rFont": "Wingdings"} for box in ("ticked", "unticked")}
    symbols = {"ticked": "þ", "unticked": "¨"}

    def cell(line):
        return CellRichText([TextBlock(InlineFont(**fonts[look]), symbols.get(look, text)) for look, text in line])

    def hide_rows(book):
        for number, ((look, text), *_) in enumerate(lines, start=1):
            if look == "hidden":
                book.active.cell(number, 1, text)
                book.active.row_dimensions[number].hidden = True

    return xlsx({"Sheet1": [[cell(line)] for line in lines]}, hide_rows)


def as_pdf(lines):
    def draw(canvas):
        for number, line in enumerate(lines):
            left, baseline = 72, 680 - 30 * number
            for look, text in line:
                size = 7 if look == "raised" else 11
                width = canvas.stringWidth(text, "Helvetica", size) or 12
                canvas.setFont("Helvetica", size)
                canvas.setFillColor("white" if look == "hidden" else "black")
                canvas.drawString(left, baseline + 11 - size, text)
                if look == "struck":
                    canvas.line(left, baseline + 3, left + width, baseline + 3)
                elif look.endswith("ticked"):
                    canvas.acroForm.checkbox(checked=look == "ticked", x=left, y=baseline - 1, size=10)
                left += width

    return drawn_pdf(draw)


WRITERS = {".md": as_markdown, ".html": as_html, ".docx": as_word, ".xlsx": as_excel, ".pdf": as_pdf}


@pytest.mark.parametrize("suffix", WRITERS)
@pytest.mark.parametrize("seed", range(15))
def test_every_format_gives_the_same_facts_and_none_of_the_hidden_ones(seed, suffix):
    lines, facts = article(seed)
    found = extract(WRITERS[suffix](lines), suffix)
    assert [line.removeprefix("- ") for line in found.text.splitlines() if line] == facts
    unseen = {
        (look, text.rpartition("$")[2][:3]) for line in lines for look, text in line if look in ("hidden", "struck")
    }
    assert {(one.kind, figure) for one in found.omissions for figure in re.findall(r"\d{3}", one.text)} == unseen
    assert len(found.warnings) == bool(unseen)


@pytest.mark.parametrize("suffix", WRITERS)
def test_a_box_that_was_typed_is_a_box_in_every_format(suffix):
    found = extract(WRITERS[suffix]([[("plain", "[x] Motor faults")], [("plain", "[ ] Water damage")]]), suffix)
    assert found.text.split() == ["☑", "Motor", "faults", "☐", "(not", "ticked)", "Water", "damage"]


def test_a_box_in_code_stays_as_it_was_typed():
    code = "```\n[x] Sent\n- [ ] Waiting\n```"
    assert extract(f"{code}\n\n- [x] Done".encode(), ".md").text == f"{code}\n\n- ☑ Done"


def test_pages_begin_where_they_did_after_a_box_is_put_into_words():
    found = Transcriber().finished(Extract(text="☐ Water\n\nTwo.", page_starts=(0, 9)))
    assert found.text[found.page_starts[1] :] == "Two."
