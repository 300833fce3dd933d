"""A trial's figures in words, and as one page that needs nothing else to be read."""

from collections.abc import Iterator
from html import escape

from grounded.desk.trial.figures import FEWEST_RATINGS, HAND_OFFS_FOR_A_WRONG_DRAFT
from grounded.desk.trial.types import Estimate, Projection, ReportSection, Trial, TrialFigures, TrialReport

_SHARE_COLUMNS = ("Outcome", "Tickets", "Share", "95% interval")
_ACTIONS = {"write": "Write an answer to", "improve": "Make clearer", "correct": "Check for errors"}
_STYLE = """
body { max-width: 46rem; margin: 2rem auto; padding: 0 1rem; font: 14px/1.45 system-ui, sans-serif; color: #1a1f2b }
h1 { margin: 0; font-size: 1.5rem } h2 { margin: 1.4rem 0 0; font-size: 1.05rem } p { margin: .3rem 0; color: #454d5e }
table { width: 100%; border-collapse: collapse; font-variant-numeric: tabular-nums } section { break-inside: avoid }
th, td { padding: .2rem .6rem .2rem 0; border-bottom: 1px solid #e2e5ea; text-align: start }
td { overflow-wrap: anywhere } td:first-child { white-space: nowrap }
@media print { body { margin: 0 auto; font-size: 11px } }
"""


def report_of(trial: Trial, figures: TrialFigures) -> TrialReport:
    return TrialReport(**dict(figures), trial=trial, sections=tuple(_sections(trial, figures)))


def page_of(report: TrialReport) -> str:
    trial = report.trial
    title = escape(f"Trial of {trial.name}")
    sections = "\n".join(map(_section_html, report.sections))
    return (
        f'<!doctype html>\n<html lang="en">\n<meta charset="utf-8">\n<title>{title}</title>\n<style>{_STYLE}</style>\n'
        f"<main>\n<h1>{title}</h1>\n"
        f"<p>What Grounded Support would have drafted. Run on {trial.created_at:%d %B %Y}.</p>\n"
        f"{sections}\n</main>\n</html>\n"
    )


def _sections(trial: Trial, figures: TrialFigures) -> Iterator[ReportSection]:
    drawn = "All" if trial.run == trial.given else f"{trial.run:,} drawn at random from the"
    text = f"{drawn} {trial.given:,} tickets were run, and nothing was sent."
    if figures.also_imported:
        text += (
            f" {figures.also_imported:,} of them were also imported as suggestions, so they may be answered with their"
            " own replies. Tickets from another period give a fairer figure."
        )
    shares = {"Drafted": figures.drafted, "Handed off, wholly or in part": figures.handed_off}
    yield ReportSection(title="What was drafted", text=text, columns=_SHARE_COLUMNS, rows=_share_rows(shares))
    yield _ratings(figures)
    if change := figures.change:
        yield ReportSection(
            title="Since the last run",
            text=f"Newly drafted: {change.newly_drafted}. No longer drafted: {change.no_longer_drafted}. "
            f"Drafted in other words: {change.reworded}.",
            columns=_SHARE_COLUMNS,
            rows=_share_rows({"Drafted before": change.drafted_before, "Drafted now": change.drafted_now}),
        )
    if figures.strictnesses:
        yield _strictnesses(figures)
    if figures.gains:
        yield ReportSection(
            title="The articles that would gain the most",
            text="Each with the number of this trial’s tickets that it could help. "
            "An article to check for errors was quoted in a draft that was rated wrong.",
            columns=("To do", "Article or question", "Tickets"),
            rows=[(_ACTIONS[gain.action], gain.title, str(gain.tickets)) for gain in figures.gains],
        )


def _ratings(figures: TrialFigures) -> ReportSection:
    title, rated, counts = "How right it was", figures.rated, figures.ratings
    if rated is None:
        return ReportSection(title=title, text="No ticket is rated yet, so nothing is known about that.")
    return ReportSection(
        title=title,
        text=f"From the ratings of {rated.wrong.total} tickets, drawn at random. Of the sendable drafts, "
        f"{counts.get('light_edit', 0)} needed a light edit. Of the hand-offs, "
        f"{counts.get('should_have_answered', 0)} should have been answered.",
        columns=_SHARE_COLUMNS,
        rows=_share_rows({"Sendable": rated.sendable, "Wrong": rated.wrong, "Handed off": rated.handed_off}),
    )


def _strictnesses(figures: TrialFigures) -> ReportSection:
    projections = {level.capitalize(): each for level, each in figures.strictnesses.items()}
    text = f"A draft is made when its confidence reaches the threshold. {FEWEST_RATINGS} ratings can suggest one."
    if figures.supported:
        projections["Supported by the ratings"] = figures.supported
        text = (
            f"The supported threshold counts a wrong draft as {HAND_OFFS_FOR_A_WRONG_DRAFT} hand-offs. "
            "It is chosen on the same ratings that measure it, so expect a little less of it."
        )
    return ReportSection(
        title="What each strictness would give",
        text=text,
        columns=("Strictness", "Threshold", "Drafted", *(("Sendable", "Wrong") if figures.rated else ())),
        rows=[(name, *_projected(projection)) for name, projection in projections.items()],
    )


def _projected(projection: Projection) -> list[str]:
    rated = (projection.rated.sendable, projection.rated.wrong) if projection.rated else ()
    shares = (f"{share.value:.0%} ({_interval(share)})" for share in (projection.drafted, *rated))
    return [f"{projection.threshold:.2f}", *shares]


def _share_rows(shares: dict[str, Estimate]) -> list[tuple[str, ...]]:
    return [
        (name, f"{share.count:,} of {share.total:,}", f"{share.value:.0%}", _interval(share))
        for name, share in shares.items()
        if share.total
    ]


def _interval(share: Estimate) -> str:
    return f"{share.low:.0%} to {share.high:.0%}"


def _section_html(section: ReportSection) -> str:
    def row(tag: str, cells: tuple[str, ...]) -> str:
        return "<tr>" + "".join(f"<{tag}>{escape(cell)}</{tag}>" for cell in cells) + "</tr>"

    rows = "".join([row("th", section.columns), *(row("td", cells) for cells in section.rows)])
    table = f"<table>{rows}</table>" if section.rows else ""
    return f"<section><h2>{escape(section.title)}</h2><p>{escape(section.text)}</p>{table}</section>"
