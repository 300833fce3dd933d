import type { ReactNode } from "react";
import { count } from "./format";
import styles from "./layout.module.css";
import { Facts } from "./Table";

const LONGEST_UNFOLDED = 300;

function Value({ value }: { value: unknown }): ReactNode {
  if (typeof value === "string" && value !== "") return <p className="as-typed">{value}</p>;
  if (typeof value !== "object" || value === null || Object.keys(value).length === 0) {
    return <code>{JSON.stringify(value)}</code>;
  }
  if (!Array.isArray(value)) return <Json value={value} />;
  return (
    <ol className={styles.items}>
      {value.map((item: unknown, index) => (
        <li key={index}>
          <Value value={item} />
        </li>
      ))}
    </ol>
  );
}

function Folded({ value }: { value: unknown }) {
  if (JSON.stringify(value).length <= LONGEST_UNFOLDED) return <Value value={value} />;
  return (
    <details>
      <summary className="truncate">
        {typeof value === "string" ? value : count(Object.keys(value as object).length, "item")}
      </summary>
      <Value value={value} />
    </details>
  );
}

/** An object of any shape. A long value is folded, and nothing is left out. */
export function Json({ value }: { value: object }) {
  const entries = Object.entries(value).map(
    ([name, item]: [string, unknown]) => [name, <Folded key={name} value={item} />] as const,
  );
  return <Facts of={Object.fromEntries(entries)} />;
}
