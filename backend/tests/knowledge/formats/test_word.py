from io import BytesIO
from zipfile import ZipFile

import pytest

from grounded.knowledge.formats.extract import extract
from tests.support.files import WORD_NAMESPACES, docx, paragraph, run, zipped

RAISED = '<w:vertAlign w:val="superscript"/>'
DROP_DOWN = """<w:r><w:fldChar w:fldCharType="begin"><w:ffData><w:ddList><w:result w:val="1"/>
<w:listEntry w:val="30"/><w:listEntry w:val="14"/></w:ddList></w:ffData></w:fldChar></w:r>
<w:r><w:instrText>FORMDROPDOWN</w:instrText></w:r><w:r><w:fldChar w:fldCharType="end"/></w:r>"""
HIDING_STYLES = """
<w:style w:type="character" w:styleId="Note"><w:rPr><w:vanish/></w:rPr></w:style>
<w:style w:type="paragraph" w:styleId="Hidden"><w:rPr><w:vanish/></w:rPr></w:style>
<w:style w:type="paragraph" w:styleId="Aside"><w:basedOn w:val="Hidden"/></w:style>
"""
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


def term(text):
    return f"<m:r><m:t>{text}</m:t></m:r>"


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


@pytest.mark.parametrize(
    ("inner", "text"),
    [
        (f'<w:fldSimple w:instr="DOCPROPERTY days">{run("14")}</w:fldSimple>', "14"),
        (run("30", '<w:rStyle w:val="Note"/>') + run("14"), "14"),
        (run("14", '<w:rStyle w:val="Note"/><w:vanish w:val="0"/>'), "14"),
        (run("3", "<w:strike/>") + run("0", "<w:dstrike/>") + run(" 14"), "14"),
        (f"<w:del><w:r><w:delText>30</w:delText></w:r></w:del><w:ins>{run('14')}</w:ins>", "14"),
        (run("30", '<w:color w:val="FFFFFF"/>') + run("14"), "14"),
        (run("14", '<w:color w:val="FFFFFF"/><w:shd w:fill="000000"/>'), "14"),
        (run("30", '<w:highlight w:val="black"/>') + run("14", '<w:highlight w:val="yellow"/>'), "14"),
        (run("30", '<w:color w:val="000000"/><w:shd w:fill="000000"/>') + run("14", '<w:shd w:fill="000000"/>'), "14"),
        (run("10") + run("1", RAISED) + run("2", RAISED), "10^12"),
        (run("10") + run("3", '<w:position w:val="8"/>'), "10^3"),
        (run("5 ") + run("m", '<w:rFonts w:ascii="Symbol"/>'), "5 μ"),
        (DROP_DOWN, "14"),
        (run("1") + run("st", RAISED), "1st"),
        (run("ü", '<w:rFonts w:ascii="Wingdings"/>') + '<w:r><w:sym w:font="Wingdings" w:char="F0FB"/></w:r>', "✓✗"),
        (f"<m:oMath><m:f><m:num>{term('a+b')}</m:num><m:den>{term('365')}</m:den></m:f></m:oMath>", "(a+b)/365"),
        (f"<m:oMath><m:sSup><m:e>{term('2')}</m:e><m:sup>{term('10')}</m:sup></m:sSup></m:oMath>", "2^10"),
    ],
)
def test_a_run_reads_as_word_shows_it(inner, text):
    assert read(f"<w:p>{run('Wait ')}{inner}{run(' days.')}</w:p>", styles=HIDING_STYLES) == f"Wait {text} days."


@pytest.mark.parametrize("is_strict", [False, True])
def test_a_paragraph_that_its_style_hides_is_left_out(is_strict):
    package = ZipFile(BytesIO(docx(paragraph("Shown.") + paragraph("Secret.", "Aside"), styles=HIDING_STYLES)))
    usual, strict = b"schemas.openxmlformats.org/wordprocessingml/2006/", b"purl.oclc.org/ooxml/wordprocessingml/"
    parts = {name: package.read(name).replace(usual, strict if is_strict else usual) for name in package.namelist()}
    found = extract(zipped(parts), ".docx")
    assert (found.text, found.warnings) == ("Shown.", ("Left out: 1 hidden part.",))


@pytest.mark.parametrize(
    ("name", "content", "text"),
    [
        ("a.html", "<p>Within <s>30</s> 14 days.", "Within 14 days."),
        ("a.mht", "Content-Type: text/html\n\n<p>Within 14 days.", "Within 14 days."),
        ("a.docx", docx(paragraph("Within 14 days.")), "Within 14 days."),
        ("a.rtf", "{\\rtf1 Within 14 days.}", ""),
    ],
    ids=["html", "mht", "docx", "rtf"],
)
def test_an_embedded_file_is_read_in_its_place_or_reported(name, content, text):
    relationships = f'<Relationships><Relationship Id="r1" Target="{name}"/></Relationships>'
    body = paragraph("Before.") + '<w:altChunk r:id="r1"/>' + paragraph("After.")
    found = extract(docx(body, parts={f"word/{name}": content, "word/_rels/document.xml.rels": relationships}), ".docx")
    assert found.text.split("\n\n") == [part for part in ("Before.", text, "After.") if part]
    assert text or found.warnings == ("Left out: 1 part that could not be understood.",)


def test_a_comment_is_counted_and_kept_out_of_the_text():
    comments = f'<w:comments {WORD_NAMESPACES}><w:comment w:id="1">{paragraph("Make it 60?")}</w:comment></w:comments>'
    body = paragraph("It takes 14 days.", then='<w:r><w:commentReference w:id="1"/></w:r>')
    found = extract(docx(body, parts={"word/comments.xml": comments}), ".docx")
    assert (found.text, [one.text for one in found.omissions]) == ("It takes 14 days.", ["Make it 60?"])


def test_a_bullet_that_is_a_cross_stays_one():
    level = '<w:lvl w:ilvl="0"><w:numFmt w:val="bullet"/><w:lvlText w:val="\uf0fb"/></w:lvl>'
    numbering = f"""<w:abstractNum w:abstractNumId="1">{level}</w:abstractNum>
        <w:num w:numId="1"><w:abstractNumId w:val="1"/></w:num>"""
    assert extract(docx(step("Water damage"), numbering=numbering), ".docx").text == "- ✗ Water damage"
