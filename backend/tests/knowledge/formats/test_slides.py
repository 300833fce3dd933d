import io

from pptx import Presentation
from pptx.util import Inches

from grounded.knowledge.chunking import chunks_of
from grounded.knowledge.formats.extract import extract


def test_a_deck_is_read_as_its_audience_sees_it_with_the_number_of_each_slide():
    deck = Presentation()
    first, hidden, table = (deck.slides.add_slide(deck.slide_layouts[layout]) for layout in (1, 1, 6))
    first.shapes.title.text = "Returns"
    paragraph = first.placeholders[1].text_frame.paragraphs[0]
    for text, look in [("Pay ", {}), ("$60", {"strike": "sngStrike"}), (" $40", {}), ("1", {"baseline": "30000"})]:
        words = paragraph.add_run()
        words.text = text
        words.font._element.attrib.update(look)
    first.notes_slide.notes_text_frame.text = "Do not mention the fee."
    first.shapes.add_textbox(Inches(20), 0, Inches(1), Inches(1)).text = "Old draft."
    hidden.shapes.title.text = "Our margins"
    hidden.element.set("show", "0")
    cells = table.shapes.add_table(2, 2, 0, 0, Inches(4), Inches(2)).table.iter_cells()
    for cell, text in zip(cells, ["Zone", "Fee", "EU", "$5"], strict=True):
        cell.text = text
    deck.save(file := io.BytesIO())

    found = extract(file.getvalue(), ".pptx")

    assert [(chunk.page, chunk.heading, chunk.text) for chunk in chunks_of(found, "")] == [
        (1, "Returns", "- Pay $40^1"),
        (3, "Returns > Slide 3", "| Zone | Fee |\n| --- | --- |\n| EU | $5 |"),
    ]
    assert {omission.text for omission in found.omissions} == {
        *("$60", "Do not mention the fee.", "Old draft.", "Our margins")
    }
