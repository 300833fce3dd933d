"""Rewrites the runs of a Word document as the text that Word shows for them."""

from itertools import groupby

from lxml import etree

from grounded.knowledge.formats.transcriber import Appearance, Transcriber, as_struck_heading, in_font
from grounded.knowledge.formats.word_styles import WORD, Element, Styles, value_at

# Word counts a size and a lift in half points.
LEAST_LIFT = 4
_TINY = ("1", "2", "3")

_NAMES = {"w": WORD.strip("{}")}
_IS_DELETED = etree.XPath("boolean(ancestor::w:del | ancestor::w:tr/w:trPr/w:del)", namespaces=_NAMES)
_IS_IN_HIDDEN_ROW = etree.XPath("boolean(ancestor::w:tr/w:trPr/w:hidden[not(@w:val)])", namespaces=_NAMES)
_MATH = "{http://schemas.openxmlformats.org/officeDocument/2006/math}"
_OFF = (None, "0", "false", "off")
_UNSHADED = (None, "auto", "FFFFFF", "ffffff")
_FORMULAS = {"f": "{num}/{den}", "sSup": "{e}^{sup}", "sSub": "{e}_{sub}", "sSubSup": "{e}_{sub}^{sup}"}
_FORMULAS |= {"rad": "{deg}√{e}"}


def write_out_runs(part: Element, styles: Styles, transcriber: Transcriber) -> None:
    _flatten_formulas(part)
    # Mammoth drops a simple field with its text.
    etree.strip_tags(part, f"{WORD}fldSimple")
    for choices in list(part.iter(f"{WORD}ddList")):
        _write_out_choice(choices)
    for symbol in list(part.iter(f"{WORD}sym")):
        letter = chr(int(symbol.get(f"{WORD}char", "20"), 16))
        if (drawn := in_font(letter, symbol.get(f"{WORD}font"))) != letter:
            symbol.tag, symbol.text = f"{WORD}t", drawn
    for paragraph in part.iter(f"{WORD}p"):
        runs = [run for run in paragraph.iter(f"{WORD}r") if next(run.iterancestors(f"{WORD}p")) is paragraph]
        for appearance, alike in groupby(runs, key=lambda run: _appearance(run, paragraph, styles)):
            _rewrite(list(alike), appearance, paragraph, styles, transcriber)


def _write_out_choice(choices: Element) -> None:
    """An old form's drop-down list holds no text of what it shows."""
    entries = [entry.get(f"{WORD}val", "") for entry in choices.iter(f"{WORD}listEntry")]
    chosen = int(value_at(choices, "result") or value_at(choices, "default") or 0)
    run = etree.Element(f"{WORD}r")
    etree.SubElement(run, f"{WORD}t").text = "".join(entries[chosen : chosen + 1])
    next(choices.iterancestors(f"{WORD}r")).addprevious(run)


def _rewrite(
    runs: list[Element], appearance: Appearance | None, paragraph: Element, styles: Styles, transcriber: Transcriber
) -> None:
    for run in runs:
        font = styles.run_property(run, paragraph, "rFonts", "ascii")
        for words in run.iterchildren(f"{WORD}t"):
            words.text = in_font(words.text or "", font)
    texts = [words for run in runs for words in run.iterchildren(f"{WORD}t", f"{WORD}delText")]
    if appearance and texts:
        text = "".join(words.text or "" for words in texts)
        is_heading = styles.paragraph_property(paragraph, "outlineLvl") not in (None, "9")
        is_whole = text.strip() == "".join(words.text or "" for words in paragraph.iter(f"{WORD}t")).strip()
        is_struck_heading = appearance == "struck" and is_heading and is_whole
        written = as_struck_heading(text) if is_struck_heading else transcriber.written(appearance, text)
        for words in texts:
            words.text, written = written, ""
    for run in runs if appearance else ():
        # Mammoth is to make nothing more of the run's look, and the footnote of unseen words is unseen too.
        unseen = () if appearance == "raised" else ("footnoteReference", "endnoteReference", "noBreakHyphen", "sym")
        etree.strip_elements(run, *(WORD + name for name in ("rPr", *unseen)))


def _appearance(run: Element, paragraph: Element, styles: Styles) -> Appearance | None:
    def value(name: str) -> str | None:
        return styles.run_property(run, paragraph, name)

    if (
        value("vanish") not in _OFF
        or _is_lost_in_its_background(run, paragraph, styles)
        or value("sz") in _TINY
        or _IS_IN_HIDDEN_ROW(run)
    ):
        return "hidden"
    if _IS_DELETED(run) or value("strike") not in _OFF or value("dstrike") not in _OFF:
        return "struck"
    is_lifted = (lift := value("position") or "").isdigit() and int(lift) >= LEAST_LIFT
    is_lifted_figure = is_lifted and run.findtext(f"{WORD}t", "").strip().isdigit()
    return "raised" if value("vertAlign") == "superscript" or is_lifted_figure else None


def _is_lost_in_its_background(run: Element, paragraph: Element, styles: Styles) -> bool:
    """Word turns letters of the automatic colour white on dark shading, but not under a black highlight."""
    colour = (styles.run_property(run, paragraph, "color") or "auto").upper()
    highlight = styles.run_property(run, paragraph, "highlight")
    if highlight == "black":
        return colour in ("AUTO", "000000")
    if colour == "FFFFFF":
        return _is_on_white(run, paragraph, styles)
    shade = (styles.run_property(run, paragraph, "shd", "fill") or "").upper()
    return highlight in (None, "none") and colour == shade != "AUTO"


def _is_on_white(run: Element, paragraph: Element, styles: Styles) -> bool:
    """A table's style, a shape or the page itself may give white letters a background."""
    shades = styles.run_property(run, paragraph, "shd", "fill"), styles.paragraph_property(paragraph, "shd", "fill")
    holders = run.iterancestors(f"{WORD}tc", f"{WORD}txbxContent")
    page = run.getroottree().getroot()
    backdrops = next(holders, None), page.find(f"{WORD}background"), paragraph.find(".//{*}anchor")
    is_highlighted = styles.run_property(run, paragraph, "highlight") not in (None, "none", "white")
    return all(shade in _UNSHADED for shade in shades) and backdrops == (None, None, None) and not is_highlighted


def _flatten_formulas(part: Element) -> None:
    for formula in list(part.iter(f"{_MATH}oMathPara", f"{_MATH}oMath")):
        text = _on_one_line(formula)
        formula.clear()
        formula.tag = f"{WORD}r"
        etree.SubElement(formula, f"{WORD}t").text = text


def _on_one_line(node: Element) -> str:
    name = str(node.tag).removeprefix(_MATH)
    if name == "t":
        return node.text or ""
    if name in _FORMULAS:
        terms = {str(term.tag).removeprefix(_MATH): _on_one_line(term).strip() for term in node}
        grouped = {name: term if term.isalnum() or not term else f"({term})" for name, term in terms.items()}
        return _FORMULAS[name].format_map({"deg": ""} | grouped)
    if name == "d":
        inner = ", ".join(map(_on_one_line, node.iterchildren(f"{_MATH}e")))
        return f"{_sign(node, 'begChr', '(')}{inner}{_sign(node, 'endChr', ')')}"
    if name == "nary":
        low, high, term = (_on_one_line(one) for one in node.iterchildren(*(_MATH + n for n in ("sub", "sup", "e"))))
        return f"{_sign(node, 'chr', '∫')}{f'_({low})' if low else ''}{f'^({high})' if high else ''} {term}"
    return (" " if name in ("m", "mr", "eqArr", "func", "oMathPara") else "").join(map(_on_one_line, node))


def _sign(node: Element, name: str, usual: str) -> str:
    stated = node.find(f"*/{_MATH}{name}")
    return usual if stated is None else stated.get(f"{_MATH}val", usual)
