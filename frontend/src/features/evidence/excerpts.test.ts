import { expect, test } from "vitest";
import { CITATION, decision, PASSAGE, QUOTE } from "@/test/examples";
import { leadsOf, quotesOf } from "./excerpts";

test("a row from the middle of a table is shown under its column names", () => {
  const columns = "| Code | Meaning |";
  const row = "| E2 | Expired |";
  const passage = { ...PASSAGE, columns, text: `| E1 | Unknown |\n${row}\n| E3 | Revoked |`, start: 0, end: 50 };
  const citation = { ...CITATION, columns, quote: row, start: 17, end: 33 };

  const [excerpt] = quotesOf(decision({ citations: [citation], retrieved: [passage] }));
  expect(excerpt?.markdown).toBe(`${columns}\n| --- | --- |\n${row}`);
  expect(excerpt?.markdown.slice(excerpt.highlighted?.start, excerpt.highlighted?.end)).toBe(row);
});

test("a quote that no retrieved passage holds is shown alone", () => {
  const [excerpt] = quotesOf(decision({ retrieved: [{ ...PASSAGE, document_id: "another" }] }));
  expect(excerpt).toMatchObject({ markdown: QUOTE, highlighted: { start: 0, end: QUOTE.length } });
});

test("a lead for two requests is offered for each", () => {
  const parts = ["Refund when?", "Money back when?"].flatMap((question) =>
    decision().parts.map((part) => ({ ...part, question, leads: [PASSAGE.chunk_id] })),
  );
  const refusal = decision({ parts, closest: [PASSAGE] });
  const leads = parts.flatMap((part) => leadsOf(refusal, part));
  expect(leads.map(({ request }) => request)).toEqual(["Refund when?", "Money back when?"]);
  expect(new Set(leads.map(({ key }) => key)).size).toBe(2);
});
