import { useMemo, useState } from "react";
import { Button } from "@/ui/Button";
import { count } from "@/ui/format";
import type { Span } from "@/ui/spans";
import styles from "./documents.module.css";

const LINES_AT_A_TIME = 400;

interface Line {
  number: number;
  start: number;
  text: string;
}

function linesOf(text: string): Line[] {
  let next = 0;
  return text.split("\n").map((line, index) => {
    const start = next;
    next += line.length + 1;
    return { number: index + 1, start, text: line };
  });
}

function marked({ text, start }: Line, span: Span | undefined) {
  if (!span || span.end <= start || span.start >= start + text.length) return text;
  const [from, to] = [Math.max(0, span.start - start), span.end - start];
  return (
    <>
      {text.slice(0, from)}
      <mark>{text.slice(from, to)}</mark>
      {text.slice(to)}
    </>
  );
}

/** The text exactly as it is searched. Only the lines around the quote are drawn, so any length opens at once. */
export function ExtractedText({ text, span }: { text: string; span: Span | undefined }) {
  const lines = useMemo(() => linesOf(text), [text]);
  const quoted = lines.findLastIndex((line) => line.start <= (span?.start ?? 0));
  const [first, setFirst] = useState(Math.max(0, quoted - LINES_AT_A_TIME));
  const [last, setLast] = useState(quoted + LINES_AT_A_TIME);

  return (
    <>
      {first > 0 && (
        <Button onClick={() => setFirst(Math.max(0, first - LINES_AT_A_TIME))}>
          Show more of the {count(first, "line")} above
        </Button>
      )}
      <div className={styles.lines}>
        {lines.slice(first, last).map((line) => (
          <p key={line.number} data-line={line.number}>
            <span>{marked(line, span)}</span>
          </p>
        ))}
      </div>
      {last < lines.length && (
        <Button onClick={() => setLast(last + LINES_AT_A_TIME)}>
          Show more of the {count(lines.length - last, "line")} below
        </Button>
      )}
    </>
  );
}
