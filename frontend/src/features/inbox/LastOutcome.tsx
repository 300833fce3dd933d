import { Check } from "lucide-react";
import { Link, useLocation } from "react-router";
import type { Finished } from "./finishing";
import styles from "./inbox.module.css";

/** Sending and closing move on at once, so the next page says how that went, and leads back. */
export function LastOutcome() {
  const finished = useLocation().state as Finished | null;
  return (
    <p role="status" className={styles.outcome} data-tone="good">
      {finished && (
        <Link to={`/inbox/${finished.id}`}>
          <Check /> <span className="truncate">{finished.outcome}</span>
        </Link>
      )}
    </p>
  );
}
