import { expect, test } from "vitest";
import { spanOf } from "./DocumentSheet";

const CITED = { document_id: "d1", start: 0, end: 8, quote: "14 days." };

test("a quote is followed when an edit has moved it", () => {
  expect(spanOf(CITED, "New. 14 days.")).toEqual({ start: 5, end: 13 });
});

test("other text is never highlighted in the place of a quote that is gone", () => {
  expect(spanOf(CITED, "30 days.")).toBeUndefined();
});
