import { ExternalLink, FileText } from "lucide-react";
import { useState, type ReactNode } from "react";
import { CitationLabel } from "@/ui/CitationLabel";
import { DocumentLink, useOpenDocument } from "@/ui/DocumentLink";
import { useHotkey } from "@/ui/hotkeys";
import { isWebAddress, Markdown } from "@/ui/Markdown";
import { InternalBadge, locationOf, ScannedBadge } from "@/ui/sources";
import styles from "./evidence.module.css";
import type { Excerpt } from "./excerpts";

/** What other features let the operator do with a passage. The selected one may take their hotkeys. */
export type ExcerptActions = (excerpt: Excerpt, selected: boolean) => ReactNode;

export interface Selection {
  /** The key of the selected excerpt. */
  current: string | undefined;
  select: (key: string) => void;
}

/** Focus selects a card, scrolls to it and has a screen reader read it. */
export function focusExcerpt(key: string | undefined) {
  if (key) document.getElementById(key)?.focus();
}

/** Lets J and K walk the excerpts. The first is selected until the operator picks another. */
export function useSelection(excerpts: Excerpt[]): Selection {
  const [picked, select] = useState<string>();
  const keys = excerpts.map((excerpt) => excerpt.key);
  const index = picked && keys.includes(picked) ? keys.indexOf(picked) : 0;
  useHotkey("J", () => focusExcerpt(keys[index + 1]));
  useHotkey("K", () => focusExcerpt(keys[index - 1]));
  return { current: keys[index], select };
}

export function SourceHeading({ source }: { source: Excerpt["source"] }) {
  const section = source.heading.split(" > ").at(-1);
  return (
    <h3 className="grow" title={source.heading}>
      <span className={styles.title}>{source.title}</span>
      {section !== source.title && <span className={styles.section}>{section}</span>}
    </h3>
  );
}

interface Props {
  excerpt: Excerpt;
  selection: Selection;
  actions: ExcerptActions;
}

export function ExcerptCard({ excerpt, selection, actions }: Props) {
  const { source, number } = excerpt;
  const selected = selection.current === excerpt.key;
  const { open } = useOpenDocument();
  const place = { ...source, quote: "quote" in source ? source.quote : source.text };

  useHotkey("D", selected ? () => open(place) : undefined);

  return (
    <article
      id={excerpt.key}
      tabIndex={-1}
      className={styles.excerpt}
      aria-label={number ? `Quote ${number}` : `Passage of ${source.title}`}
      aria-current={selected}
      // Selecting unfolds the card. Done as a button is pressed, that would move the button from under the pointer.
      onFocus={({ target, currentTarget }) => target === currentTarget && selection.select(excerpt.key)}
    >
      <div className={styles.heading}>
        {number && <CitationLabel number={number} />}
        <SourceHeading source={source} />
        {source.scanned && <ScannedBadge />}
        {source.internal && <InternalBadge />}
      </div>
      <Markdown className={number || selected ? undefined : styles.folded} highlighted={excerpt.highlighted}>
        {excerpt.markdown}
      </Markdown>
      <div className={styles.whereabouts}>
        <DocumentLink to={place} className="grow">
          <FileText /> <span className="truncate">{locationOf(source)}</span>
        </DocumentLink>
        {isWebAddress(source.url) && (
          <a href={source.url} target="_blank" rel="noreferrer">
            Article <ExternalLink />
          </a>
        )}
      </div>
      <div className={styles.actions}>{actions(excerpt, selected)}</div>
    </article>
  );
}
