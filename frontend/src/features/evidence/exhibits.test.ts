import { expect, test } from "vitest";
import { CITATION, decision, PASSAGE, QUOTE } from "@/test/examples";
import { exhibitsOf } from "./exhibits";

test("a row from the middle of a table is shown under its column names", () => {
  const columns = "| Code | Meaning |";
  const row = "| E2 | Expired |";
  const passage = { ...PASSAGE, columns, text: `| E1 | Unknown |\n${row}\n| E3 | Revoked |`, start: 0, end: 50 };
  const citation = { ...CITATION, columns, quote: row, start: 17, end: 33 };

  const [exhibit] = exhibitsOf(decision({ citations: [citation], retrieved: [passage] }));
  expect(exhibit?.markdown).toBe(`${columns}\n| --- | --- |\n${row}`);
  expect(exhibit?.markdown.slice(exhibit.highlighted?.start, exhibit.highlighted?.end)).toBe(row);
});

test("a quote that no retrieved passage holds is shown alone", () => {
  const [exhibit] = exhibitsOf(decision({ retrieved: [{ ...PASSAGE, document_id: "another" }] }));
  expect(exhibit).toMatchObject({ markdown: QUOTE, highlighted: { start: 0, end: QUOTE.length } });
});
