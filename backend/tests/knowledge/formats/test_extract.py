import random
from email.message import EmailMessage

import pytest

from grounded.knowledge.formats.extract import extract
from grounded.knowledge.types import UnreadableError
from tests.support.files import docx, paragraph

WESTERN = "The café’s “refund” costs €5 – no more."
OLD_OFFICE = bytes.fromhex("d0cf11e0a1b11ae1") + bytes(64)


@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        *((WESTERN, name) for name in ("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "cp1252")),
        ("Café", "cp1252"),
        ("It’s “fine”, isn’t it? We’ll see—they’re late.", "cp1252"),
        ("Größe für Übermaß", "cp1252"),
        ("返金には14日かかります。", "shift_jis"),
        ("名前,住所\n髙橋,東京", "cp932"),
        ("Zwrot towaru jest możliwy w ciągu czternastu dni.", "cp1250"),
        ("Vrácení zboží je možné do čtrnácti dnů.", "cp1250"),
        ("Возврат денег занимает четырнадцать дней после отмены заказа.", "cp1251"),
    ],
)
def test_the_encoding_is_found(text, encoding):
    assert extract(text.encode(encoding), ".txt").text == text


@pytest.mark.parametrize(
    ("data", "suffix", "cause"),
    [
        (random.Random(1).randbytes(2000), ".txt", "binary"),
        (b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR\0\0\0\1", ".md", "binary"),
        (bytes(500), ".txt", "binary"),
        (b"", ".pdf", "empty"),
        (b" \n\n", ".md", "no text"),
        (OLD_OFFICE, ".doc", r"Save it as \.docx"),
        (OLD_OFFICE, ".docx", r"legacy \.doc "),
        (OLD_OFFICE + "EncryptedPackage".encode("utf-16-le"), ".xlsx", "password"),
        (docx(paragraph("Text."))[:90], ".docx", "cut off"),
        (b"<div>" * 400 + b"Text.", ".html", "nested"),
        (b"GIF89a", ".gif", "not read"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_what_cannot_be_read_is_named(data, suffix, cause):
    with pytest.raises(UnreadableError, match=cause):
        extract(data, suffix)


def test_word_keeps_headings_tables_text_boxes_and_footnotes():
    def cell(text):
        return f"<w:tc>{paragraph(text)}</w:tc>"

    box = f"<w:txbxContent>{paragraph('Call us first.')}</w:txbxContent>"
    boxed = (
        f"<w:r><mc:AlternateContent><mc:Choice><w:drawing><wps:txbx>{box}</wps:txbx></w:drawing></mc:Choice>"
        f"<mc:Fallback><w:pict><v:textbox>{box}</v:textbox></w:pict></mc:Fallback></mc:AlternateContent></w:r>"
    )
    late = '<w:trPr><w:gridBefore w:val="1"/></w:trPr>'
    body = (
        paragraph("Refunds", style="Heading1")
        + paragraph("They take 14 days.", then='<w:r><w:footnoteReference w:id="2"/></w:r>')
        + paragraph("Mind the box.", then=boxed)
        + f"<w:tbl><w:tr>{cell('Plan')}{cell('Limit')}</w:tr><w:tr>{late}{cell('60')}</w:tr></w:tbl>"
    )
    found = extract(docx(body, f'<w:footnote w:id="2">{paragraph("Working days.")}</w:footnote>'), ".docx")
    assert found.text.split("\n\n") == [
        *("# Refunds", "They take 14 days (Working days).", "Mind the box.", "Call us first."),
        "| Plan | Limit |\n| --- | --- |\n|  | 60 |",
    ]


@pytest.mark.parametrize("wrapper", ["main", "article", "div class='has-sidebar'"])
def test_a_page_loses_the_site_around_it(wrapper):
    page = f"""<html><head><title>Cookies | Acme</title><link rel="canonical" href="https://example.com/c">
        <style>p {{}}</style></head><body><header><a href="/">Acme</a></header><nav>Home</nav>
        <div id="cookie-banner">We use cookies. <button>Accept</button></div>
        <{wrapper}><ol class="breadcrumbs"><li>Help</li></ol><h1>Cookies<a href="#c">¶</a></h1>
        <section id="cookies"><p>We set <em>two</em>, as <a href="/law">the law</a> allows.<img src="a.png">
        </section>
        <button aria-expanded="false">Can I refuse?</button><div hidden>Yes, at any time.</div><button>Print</button>
        </{wrapper.split()[0]}><footer>© Acme</footer><script>track()</script></body></html>"""
    found = extract(page.encode(), ".html")
    assert (found.title, found.url) == ("Cookies", "https://example.com/c")
    assert found.text == "# Cookies\n\nWe set two, as [the law](/law) allows.\n\nCan I refuse?\n\nYes, at any time."


def test_a_merged_cell_stands_in_each_of_its_rows():
    page = "<table><tr><th>Plan<th>Region<tr><td rowspan=2>Team<td>EU<tr><td>US</table>"
    assert extract(page.encode(), ".html").text.endswith("| Team | EU |\n| Team | US |")


def test_a_page_is_read_in_the_encoding_that_it_declares():
    assert extract('<meta charset="iso-8859-2"><p>Łódź</p>'.encode("iso-8859-2"), ".html").text == "Łódź"


@pytest.mark.parametrize(("body", "subtype"), [(WESTERN, "plain"), (f"<table><tr><td>{WESTERN}</table>", "html")])
def test_an_email_is_its_subject_and_body(body, subtype):
    mail = EmailMessage()
    mail["Subject"] = "Café refund"
    mail.set_content(body, subtype=subtype, charset="cp1252", cte="quoted-printable")
    mail.add_attachment(b"%PDF", maintype="application", subtype="pdf", filename="terms.pdf")
    found = extract(mail.as_bytes(), ".eml")
    assert (found.title, found.text) == ("Café refund", f"# Café refund\n\n{WESTERN}")
    assert "terms.pdf" in found.warnings[0]


def test_an_email_keeps_the_text_after_a_picture_and_what_it_forwards():
    mail, forwarded = EmailMessage(), EmailMessage()
    forwarded.set_content("Forwarded.")
    mail.set_content("Before.")
    mail.add_attachment(b"png", maintype="image", subtype="png", filename="a.png")
    mail.add_attachment("After.", disposition="inline")
    mail.add_attachment(forwarded)
    assert extract(mail.as_bytes(), ".eml").text == "Before.\n\nAfter.\n\nForwarded."


@pytest.mark.parametrize(
    ("plain", "html", "text"),
    [
        ("It takes 14 days.", "<p>It takes <i>14</i> days!", "It takes 14 days."),
        ("See HTML.", "<p>It takes 14 days at most.", "It takes 14 days at most."),
        ("This message needs an HTML viewer.", "<p>How long is it?", "How long is it?"),
        ("It takes 30 14 days.", "<p>It takes <s>30</s> 14 days.", "It takes 14 days."),
        ("Refunds take 14 days.", "<h2>Refunds</h2>take 14 days.", "## Refunds\n\ntake 14 days."),
    ],
)
def test_an_email_in_two_forms_is_read_once_from_the_fuller(plain, html, text):
    mail = EmailMessage()
    mail.set_content(plain)
    mail.add_alternative(html, subtype="html")
    assert extract(mail.as_bytes(), ".eml").text == text


def test_an_email_that_is_cut_off_says_so():
    mail = EmailMessage()
    mail.set_content("Before.")
    mail.add_attachment(bytes(999), maintype="image", subtype="png", filename="a.png")
    assert "cut off" in extract(mail.as_bytes()[:-500], ".eml").warnings[0]


def test_a_signed_email_is_read_to_its_end():
    inner, mail = EmailMessage(), EmailMessage()
    inner.set_content("Here is the invoice.")
    inner.add_attachment(b"%PDF", maintype="application", subtype="pdf", filename="invoice.pdf")
    inner.add_attachment("Can I get a refund?", disposition="inline")
    mail["Content-Type"] = "multipart/signed"
    signature = EmailMessage()
    signature.set_content(b"0", maintype="application", subtype="pkcs7-signature", filename="smime.p7s")
    mail.set_payload([inner, signature])
    found = extract(mail.as_bytes(), ".eml")
    assert found.text == "Here is the invoice.\n\nCan I get a refund?"
    assert found.warnings == ("Attachments are not read; add them as files: invoice.pdf.",)


@pytest.mark.parametrize(
    ("parameters", "body", "text"),
    [
        ("format=flowed; DelSp=yes", b"It says ERR_40 \r\n12 and  \r\nstops.", "It says ERR_4012 and stops."),
        (
            "format=Flowed",
            b"> Close \r\n> it? \r\nNo, keep \r\nit.\r\n-- \r\nAda",
            "> Close it?\nNo, keep it.\n--\nAda",
        ),
        ("charset=gb2312", "朱镕基的退款".encode("gbk"), "朱镕基的退款"),
    ],
)
def test_a_body_is_read_as_its_header_says(parameters, body, text):
    assert extract(f"Content-Type: text/plain; {parameters}\r\n\r\n".encode() + body, ".eml").text == text
