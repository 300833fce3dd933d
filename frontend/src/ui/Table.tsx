import { Fragment, type ReactNode } from "react";
import styles from "./layout.module.css";

export interface Column {
  name: string;
  width?: string;
  /** The name is for screen readers alone, as over a column of buttons. */
  unlabelled?: boolean;
}

/** Of a column that names no width. On a narrow screen the table scrolls rather than squeeze it further. */
const LEAST_WIDTH = "13rem";

export function Table({ label, columns, children }: { label: string; columns: Column[]; children: ReactNode }) {
  const minWidth = `calc(${columns.map(({ width }) => width ?? LEAST_WIDTH).join(" + ")})`;
  return (
    // It takes the focus, so that the keyboard can scroll it.
    <div className={styles.table} tabIndex={0}>
      <table aria-label={label} style={{ minWidth }}>
        <thead>
          <tr>
            {columns.map(({ name, width, unlabelled }) => (
              <th key={name} scope="col" style={{ width }}>
                <span className={unlabelled ? "for-screen-readers" : undefined}>{name}</span>
              </th>
            ))}
          </tr>
        </thead>
        <tbody>{children}</tbody>
      </table>
    </div>
  );
}

/** Names with their values. A name without a value is left out. */
export function Facts({ of }: { of: Record<string, ReactNode> }) {
  const facts = Object.entries(of).filter(([, value]) => value !== null && value !== undefined && value !== "");
  return (
    <dl className={styles.facts}>
      {facts.map(([name, value]) => (
        <Fragment key={name}>
          <dt>{name}</dt>
          <dd>{value}</dd>
        </Fragment>
      ))}
    </dl>
  );
}
