import { expect, test } from "vitest";
import { fromCodePoints, inCodePoints } from "./spans";

test("every span of code points is the slice that the server means", () => {
  const text = "a🎉é𠮷\n👩‍👧z";
  const codePoints = [...text];
  for (let start = 0; start <= codePoints.length; start++) {
    for (let end = start; end <= codePoints.length + 1; end++) {
      const span = fromCodePoints(text, start, end);
      expect(text.slice(span.start, span.end)).toBe(codePoints.slice(start, end).join(""));
      expect(inCodePoints(text, span)).toEqual({ start, end: Math.min(end, codePoints.length) });
    }
  }
});
