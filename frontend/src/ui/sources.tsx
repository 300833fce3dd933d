import { Lock, ScanText } from "lucide-react";
import type { Schemas } from "@/api/client";
import { Badge } from "./Badge";
import { DocumentLink } from "./DocumentLink";
import { Markdown } from "./Markdown";
import styles from "./sources.module.css";
import { Time } from "./Time";

export function InternalBadge() {
  return (
    <Badge tone="caution" icon={Lock} title="Not for customers. It never enters a draft.">
      Internal
    </Badge>
  );
}

export function ScannedBadge() {
  return (
    <Badge icon={ScanText} title="Read from a picture, so it may hold misreadings. Check it against the page.">
      OCR
    </Badge>
  );
}

/** "faq.md, line 12", or the page or the slide for a format that has them. */
export function locationOf({ filename, page, line }: { filename: string; page?: number | null; line: number }) {
  const unit = /\.ppt[xm]$/i.test(filename) ? "slide" : "page";
  return `${filename}, ${page ? `${unit} ${page}` : `line ${line}`}`;
}

/** A table's rows mean nothing without its header, which a slice from the middle lacks. */
export function tableHeader(columns: string): string {
  if (!columns.startsWith("|")) return "";
  const [names = ""] = columns.split("\n");
  const cells = names.trim().split(/(?<!\\)\|/).length - 2;
  return `${names}\n|${" --- |".repeat(cells)}\n`;
}

/** Quotes that disagree, side by side with their dates. */
export function Conflict({ quotes }: { quotes: Schemas["Citation"][] }) {
  return (
    <ul className={styles.conflict} aria-label="Sources that disagree">
      {quotes.map((citation) => (
        <li key={`${citation.document_id}:${citation.start}`} className="stack-tight">
          <DocumentLink to={citation}>{citation.title}</DocumentLink>
          <Markdown className="grow">{tableHeader(citation.columns) + citation.quote}</Markdown>
          <p className="fine">
            {citation.filename}
            <br />
            Updated <Time at={citation.updated_at} as="date" /> {citation.internal && <InternalBadge />}{" "}
            {citation.scanned && <ScannedBadge />}
          </p>
        </li>
      ))}
    </ul>
  );
}
