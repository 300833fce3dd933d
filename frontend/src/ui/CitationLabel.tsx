import styles from "./Markdown.module.css";

export function CitationLabel({ number, onOpen }: { number: number; onOpen?: (number: number) => void }) {
  if (!onOpen) return <span className={styles.label}>{number}</span>;
  return (
    <button type="button" className={styles.label} aria-label={`Open quote ${number}`} onClick={() => onOpen(number)}>
      {number}
    </button>
  );
}
