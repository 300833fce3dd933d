import type { Schemas } from "@/api/client";
import { Badge } from "@/ui/Badge";
import styles from "./documents.module.css";

const KINDS: Record<Schemas["Omission"]["kind"], string> = {
  hidden: "Hidden",
  struck: "Crossed out",
  comment: "Comment",
  unpublished: "Unpublished",
  unclear: "Unclear",
  unknown: "Not understood",
};

/** What the file holds besides its text. None of it is searched or quoted. */
export function Omissions({ omissions }: { omissions: Schemas["Omission"][] }) {
  if (omissions.length === 0) return null;
  return (
    <details className="card">
      <summary>Show what was left out</summary>
      <ul className={styles.omissions} tabIndex={0} aria-label="Left out">
        {omissions.map(({ kind, text }, index) => (
          <li key={index}>
            <Badge>{KINDS[kind]}</Badge>
            <p dir="auto">{text}</p>
          </li>
        ))}
      </ul>
    </details>
  );
}
