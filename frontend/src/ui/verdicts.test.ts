import { expect, test } from "vitest";
import { statusOf } from "./verdicts";

test("the four outcomes differ in words, colour and icon", () => {
  const confidence = (label: "low" | "medium") => ({ label, score: 0.5, explanation: "", calibrated: true });
  const statuses = [
    statusOf({ verdict: "ANSWERED", reason: "grounded" }),
    statusOf({ verdict: "REFUSED", reason: "low_confidence", confidence: confidence("medium") }),
    statusOf({ verdict: "REFUSED", reason: "low_confidence", confidence: confidence("low") }),
    statusOf({ verdict: "CANNOT_CONCLUDE", reason: "search_failed" }),
  ];
  expect(statuses.map(({ words }) => words)).toEqual([
    "Answered",
    "Likely answer: check it",
    "Nothing found",
    "Could not check",
  ]);
  expect(new Set(statuses.map(({ tone }) => tone)).size).toBe(4);
  expect(new Set(statuses.map(({ icon }) => icon)).size).toBe(4);
});
