import styles from "./feedback.module.css";
import type { Tone } from "./tone";

interface Props {
  label: string;
  /** From 0 to 1. */
  value: number;
  tone?: Tone;
  role?: "meter" | "progressbar";
}

export function Meter({ label, value, tone = "accent", role = "meter" }: Props) {
  const percent = Math.round(100 * Math.min(1, Math.max(0, value)));
  return (
    <span className={styles.meter} data-tone={tone} role={role} aria-label={label} aria-valuenow={percent}>
      <span style={{ width: `${percent}%` }} />
    </span>
  );
}
