import { count } from "./format";
import { Facts } from "./Table";

const MOST_LINES_UNFOLDED = 12;

function shown(value: unknown) {
  if (typeof value === "string") return <span className="as-typed">{value === "" ? '""' : value}</span>;
  const text = JSON.stringify(value, null, 2);
  const lines = text.split("\n").length;
  if (lines === 1) return <code>{text}</code>;
  if (lines <= MOST_LINES_UNFOLDED) return <pre>{text}</pre>;
  return (
    <details>
      <summary>{count(lines, "line")}</summary>
      <pre>{text}</pre>
    </details>
  );
}

/** An object of any shape, with nothing left out. */
export function Json({ value }: { value: Record<string, unknown> }) {
  return <Facts of={Object.fromEntries(Object.entries(value).map(([name, item]) => [name, shown(item)]))} />;
}
