import type { Schemas } from "@/api/client";
import { tableHeader } from "@/ui/sources";
import { fromCodePoints, type Span } from "@/ui/spans";

/** A quote or a passage as the operator sees it. */
export interface Excerpt {
  key: string;
  source: Schemas["Citation"] | Schemas["Passage"];
  markdown: string;
  /** The quote within `markdown`. */
  highlighted?: Span;
  /** The label of a quote in the answer. */
  number?: number;
  /** The request that it answers, or might. */
  request: string;
}

export const keyOfLabel = (number: number) => `quote-${number}`;
export const keyOfLead = (request: number, rank = 0) => `lead-${request}-${rank}`;

/** The blocks of `text` that `span` touches. Of a table, only the header and the rows that it touches. */
function withinParagraph(text: string, span: Span, columns: string): { markdown: string; highlighted: Span } {
  const isRow = text[span.start] === "|";
  const boundary = isRow ? "\n" : "\n\n";
  const before = span.start === 0 ? -1 : text.lastIndexOf(boundary, span.start - 1);
  const after = text.indexOf(boundary, span.end);
  const from = before < 0 ? 0 : before + boundary.length;
  const block = text.slice(from, after < 0 ? undefined : after);
  const header = isRow && !/^\|[ :|-]+$/m.test(block) ? tableHeader(columns) : "";
  const shift = header.length - from;
  return { markdown: header + block, highlighted: { start: span.start + shift, end: span.end + shift } };
}

function quoteExcerpt(citation: Schemas["Citation"], decision: Schemas["Meta"]): Excerpt {
  const holder = decision.retrieved.find(
    ({ document_id, start, end }) =>
      document_id === citation.document_id && start <= citation.start && citation.end <= end,
  );
  const { text, start } = holder ?? { text: citation.quote, start: citation.start };
  return {
    key: keyOfLabel(citation.number),
    source: citation,
    number: citation.number,
    request: decision.parts.find((part) => part.citations.includes(citation.number))?.question ?? "",
    ...withinParagraph(text, fromCodePoints(text, citation.start - start, citation.end - start), citation.columns),
  };
}

export function passageExcerpt(passage: Schemas["Passage"], request: string): Excerpt {
  const header = passage.text.startsWith("|") && !/^.*\n\|[ :|-]+$/m.test(passage.text);
  // The card already names the heading.
  const body = passage.text.replace(/^(#{1,6} .*\n+)+(?=\S)/, "");
  const markdown = (header ? tableHeader(passage.columns) : "") + body;
  return { key: passage.chunk_id, source: passage, markdown, request };
}

export function quotesOf(decision: Schemas["Meta"]): Excerpt[] {
  return decision.citations.map((citation) => quoteExcerpt(citation, decision));
}

/** A passage that is a lead for two requests is shown under each, since using it answers only one. */
export function leadsOf(decision: Schemas["Meta"], part: Schemas["Part"]): Excerpt[] {
  const passages = part.leads.flatMap((id) => decision.closest.find((lead) => lead.chunk_id === id) ?? []);
  return passages.map((lead, rank) => ({
    ...passageExcerpt(lead, part.question),
    key: keyOfLead(decision.parts.indexOf(part), rank),
  }));
}
