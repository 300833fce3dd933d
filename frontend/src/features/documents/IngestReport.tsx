import { useMutation } from "@tanstack/react-query";
import { X } from "lucide-react";
import { Badge } from "@/ui/Badge";
import { Button, IconButton } from "@/ui/Button";
import { DocumentLink } from "@/ui/DocumentLink";
import { inWords } from "@/ui/format";
import { ErrorNotice } from "@/ui/Notice";
import type { Tone } from "@/ui/tone";
import { markDocument, supersede } from "./changes";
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

const needsChoice = (file: FileReport) => file.namesakes.length + file.public_copies.length > 0;

export function IngestReport({ files, onDismiss }: { files: FileReport[]; onDismiss: () => void }) {
  const groups = Object.keys(TONES)
    .map((status) => ({ status, files: files.filter((file) => file.status === status) }))
    .filter((group) => group.files.length > 0);
  const summary = groups.map((group) => `${group.files.length.toLocaleString("en")} ${group.status}`).join(", ");
  const listed = groups
    .flatMap((group) => group.files)
    .toSorted((one, other) => Number(needsChoice(other)) - Number(needsChoice(one)))
    .slice(0, MOST_LISTED);

  return (
    <section className="card stack-tight" aria-label="Files just read">
      <div className="row">
        <strong className="grow" role="status">
          {summary || "There were no files to read."}
        </strong>
        <IconButton label="Dismiss the report" icon={X} onClick={onDismiss} />
      </div>
      <ul className={styles.report} tabIndex={0} aria-label="Status of each file">
        {listed.map((file, index) => (
          <FileLine key={`${index} ${JSON.stringify(file)}`} file={file} />
        ))}
      </ul>
      {files.length > listed.length && <p className="fine">The first {MOST_LISTED} are listed, problems first.</p>}
    </section>
  );
}

function FileLine({ file }: { file: FileReport }) {
  const { filename, document_id, status, message, namesakes, public_copies } = file;
  const replacing = useMutation({ mutationFn: supersede });
  const marking = useMutation({ mutationFn: () => Promise.all(public_copies.map((id) => markDocument(id, true))) });
  const outcome =
    (replacing.isSuccess && `It has replaced ${replacing.variables.earlier.filename}.`) ||
    (marking.isSuccess && "Every copy is now internal.");
  const isStored = document_id && file.chunks > 0 && !outcome;

  return (
    <li>
      <Badge tone={TONES[status]}>{inWords(status)}</Badge>
      <div className="stack-tight">
        <p>
          {isStored ? <DocumentLink to={{ document_id }}>{filename}</DocumentLink> : filename}{" "}
          <span className="soft">{message && `— ${outcome || message}`}</span>
        </p>
        {isStored && needsChoice(file) && (
          <div className="row wrap">
            {namesakes.map((earlier) => (
              <Button
                key={earlier.document_id}
                small
                busy={replacing.isPending}
                onClick={() => replacing.mutate({ earlier, document_id })}
              >
                Replace {earlier.filename}
              </Button>
            ))}
            {public_copies.length > 0 && (
              <Button small busy={marking.isPending} onClick={() => marking.mutate()}>
                Make the public copy internal
              </Button>
            )}
          </div>
        )}
        <ErrorNotice error={replacing.error ?? marking.error} />
      </div>
    </li>
  );
}
