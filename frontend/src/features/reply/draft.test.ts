import { expect, test } from "vitest";
import { TEMPLATE } from "@/test/examples";
import { withPassage } from "./draft";

const LINK = "More on this: https://example.com/refunds";
const QUOTE = "A refund takes five working days.";
const PASSAGE = `${QUOTE} We e-mail you.\n\n${LINK}`;

const paragraphs = (...texts: string[]) => texts.join("\n\n");
const handedOff = (request: string) => `A colleague will answer “${request}”.`;

test("a passage replaces the line that hands its own request off, and no other", () => {
  const draft = paragraphs("Hello,", handedOff("Is there an app?"), handedOff("Refund when?"), "Kind regards");
  expect(withPassage(draft, PASSAGE, "Refund when?", TEMPLATE)).toBe(
    paragraphs("Hello,", handedOff("Is there an app?"), PASSAGE, "Kind regards"),
  );
});

test("a long request is recognised in the line that shortens it", () => {
  const request = "When will the money that we paid twice by mistake last month be back in our account?";
  expect(withPassage(handedOff(`${request.slice(0, 50)}…`), PASSAGE, request, TEMPLATE)).toBe(PASSAGE);
});

test("a passage widens a quote from it, and repeats neither the quote nor the link", () => {
  const draft = paragraphs("Hello,", QUOTE, LINK, "Kind regards");
  expect(withPassage(draft, PASSAGE, "Refund when?", TEMPLATE)).toBe(paragraphs("Hello,", PASSAGE, "Kind regards"));
});

test("a line that the operator has added to is kept, and the passage goes above the closing", () => {
  const own = `${handedOff("Refund when?")} Sorry!`;
  expect(withPassage(paragraphs(own, "Kind regards,\nAda"), PASSAGE, "Refund when?", TEMPLATE)).toBe(
    paragraphs(own, PASSAGE, "Kind regards,\nAda"),
  );
});

test("an empty draft becomes the passage", () => {
  expect(withPassage("", PASSAGE, "", TEMPLATE)).toBe(PASSAGE);
});
