import type { Schemas } from "@/api/client";
import { tableHeader } from "@/ui/sources";
import { fromCodePoints, type Span } from "@/ui/spans";

/** A quote or a passage as the operator sees it. */
export interface Exhibit {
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

/** The blocks of `text` that `span` touches. Of a table, only the header and the rows that it touches. */
export function withinParagraph(text: string, span: Span, columns: string): { markdown: string; highlighted: Span } {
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

function quoteExhibit(citation: Schemas["Citation"], decision: Schemas["Meta"]): Exhibit {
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

export function passageExhibit(passage: Schemas["Passage"], request: string): Exhibit {
  const header = passage.text.startsWith("|") && !/^.*\n\|[ :|-]+$/m.test(passage.text);
  // The card already names the heading.
  const body = passage.text.replace(/^(#{1,6} .*\n+)+(?=\S)/, "");
  const markdown = (header ? tableHeader(passage.columns) : "") + body;
  return { key: passage.chunk_id, source: passage, markdown, request };
}

/** The quotes, then the leads for whatever was not answered. */
export function exhibitsOf(decision: Schemas["Meta"]): Exhibit[] {
  const requestOf = (lead: Schemas["Passage"]) => decision.parts.find((part) => part.leads.includes(lead.chunk_id));
  return [
    ...decision.citations.map((citation) => quoteExhibit(citation, decision)),
    ...decision.closest.map((lead) => passageExhibit(lead, requestOf(lead)?.question ?? "")),
  ];
}
