import { X } from "lucide-react";
import { Badge } from "@/ui/Badge";
import { IconButton } from "@/ui/Button";
import { inWords } from "@/ui/format";
import type { Tone } from "@/ui/tone";
import styles from "./documents.module.css";
import type { FileReport } from "./uploading";

const MOST_LISTED = 200;

/** In the order of listing: what needs attention comes first. */
const TONES: Record<FileReport["status"], Tone> = {
  failed: "bad",
  skipped: "caution",
  duplicate: "neutral",
  added: "good",
  updated: "good",
  removed: "neutral",
  unchanged: "neutral",
};

export function IngestReport({ files, onDismiss }: { files: FileReport[]; onDismiss: () => void }) {
  const groups = Object.keys(TONES)
    .map((status) => ({ status, files: files.filter((file) => file.status === status) }))
    .filter((group) => group.files.length > 0);
  const summary = groups.map((group) => `${group.files.length.toLocaleString("en")} ${group.status}`).join(", ");
  const listed = groups.flatMap((group) => group.files).slice(0, MOST_LISTED);

  return (
    <section className="card stack-tight" aria-label="Files just read">
      <div className="row">
        <strong className="grow" role="status">
          {summary || "There were no files to read."}
        </strong>
        <IconButton label="Dismiss the report" icon={X} onClick={onDismiss} />
      </div>
      <ul className={styles.report} tabIndex={0} aria-label="Status of each file">
        {listed.map(({ filename, status, message }, index) => (
          <li key={index}>
            <Badge tone={TONES[status]}>{inWords(status)}</Badge>
            <p>
              {filename} <span className="soft">{message && `— ${message}`}</span>
            </p>
          </li>
        ))}
      </ul>
      {files.length > listed.length && <p className="fine">The first {MOST_LISTED} are listed, failures first.</p>}
    </section>
  );
}
