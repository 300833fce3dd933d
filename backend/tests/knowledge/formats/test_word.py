from grounded.knowledge.formats.extract import extract
from tests.support.files import docx, paragraph

NUMBERING = """
<w:abstractNum w:abstractNumId="0">
  <w:lvl w:ilvl="0"><w:start w:val="1"/><w:numFmt w:val="decimal"/><w:lvlText w:val="%1."/></w:lvl>
  <w:lvl w:ilvl="1"><w:start w:val="1"/><w:numFmt w:val="lowerLetter"/><w:lvlText w:val="%2)"/></w:lvl>
</w:abstractNum>
<w:abstractNum w:abstractNumId="1">
  <w:lvl w:ilvl="0"><w:start w:val="4"/><w:numFmt w:val="upperRoman"/><w:lvlText w:val="Part %1"/></w:lvl>
</w:abstractNum>
<w:num w:numId="1"><w:abstractNumId w:val="0"/></w:num>
<w:num w:numId="2">
  <w:abstractNumId w:val="0"/><w:lvlOverride w:ilvl="0"><w:startOverride w:val="1"/></w:lvlOverride>
</w:num>
<w:num w:numId="3"><w:abstractNumId w:val="1"/></w:num>
"""


def step(text, depth=0, list_id=1):
    place = f'<w:numPr><w:ilvl w:val="{depth}"/><w:numId w:val="{list_id}"/></w:numPr>'
    return f"<w:p><w:pPr>{place}</w:pPr><w:r><w:t>{text}</w:t></w:r></w:p>"


def read(*paragraphs, styles=""):
    return extract(docx("".join(paragraphs), numbering=NUMBERING, styles=styles), ".docx").text


def test_steps_count_on_after_a_paragraph_that_interrupts_them():
    text = read(step("Open it."), step("Pay by"), step("card", 1), step("cash", 1), paragraph("Wait."), step("Leave."))
    assert text == "1. Open it.\n2. Pay by\n  - a) card\n  - b) cash\n\nWait.\n\n3. Leave."


def test_a_list_that_says_so_starts_again():
    text = read(step("One."), paragraph("Or else:"), step("First.", list_id=2), step("Second.", list_id=2))
    assert text.endswith("1. First.\n2. Second.")


def test_a_style_of_the_company_is_a_heading_with_its_number():
    styles = """
    <w:style w:type="paragraph" w:styleId="Base"><w:pPr><w:outlineLvl w:val="1"/></w:pPr></w:style>
    <w:style w:type="paragraph" w:styleId="Acme">
      <w:basedOn w:val="Base"/><w:pPr><w:numPr><w:numId w:val="3"/></w:numPr></w:pPr>
    </w:style>"""
    text = read(paragraph("Refunds", "Acme"), paragraph("Fees", "Acme"), styles=styles)
    assert text == "## Part IV Refunds\n\n## Part V Fees"


def test_hidden_text_is_left_out():
    hidden = "<w:r><w:rPr><w:vanish/></w:rPr><w:t>It was 30.</w:t></w:r>"
    assert read(paragraph("It takes 14 days.", then=hidden)) == "It takes 14 days."
