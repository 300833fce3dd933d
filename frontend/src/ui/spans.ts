/** A part of a string, in the UTF-16 units that JavaScript indexes by. */
export interface Span {
  start: number;
  end: number;
}

function advance(text: string, from: number, codePoints: number): number {
  let index = from;
  for (let passed = 0; passed < codePoints && index < text.length; passed++) {
    index += (text.codePointAt(index) ?? 0) > 0xffff ? 2 : 1;
  }
  return index;
}

/** The server counts code points, so every emoji before a quote would otherwise shift it by one. */
export function fromCodePoints(text: string, start: number, end: number): Span {
  const first = advance(text, 0, start);
  return { start: first, end: advance(text, first, end - start) };
}

/** The reverse, for a span that the server is to find. */
export function inCodePoints(text: string, { start, end }: Span): Span {
  const counted = (offset: number) => text.slice(0, offset).replace(/[\uDC00-\uDFFF]/g, "").length;
  return { start: counted(start), end: counted(end) };
}
