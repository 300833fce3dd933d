import { CopyButton } from "@/ui/CopyButton";
import { Section } from "@/ui/Page";

const LABELLED = /^(\p{Lu}[\p{L}\d -]{1,20}:(?= ))?(.*)$/su;

/** The note as it was written, with the label that opens a line set off for skimming. */
export function NoteText({ note }: { note: string }) {
  return (
    <div className="stack-tight">
      {note.split("\n").map((line, index) => {
        const [, label, rest] = LABELLED.exec(line) ?? [];
        return (
          <p key={index} className="as-typed" dir="auto">
            <strong>{label}</strong>
            <span className="soft">{rest}</span>
          </p>
        );
      })}
    </div>
  );
}

export function HandoffNote({ note }: { note: string }) {
  const copy = (
    <CopyButton variant="quiet" text={note}>
      Copy note
    </CopyButton>
  );
  return (
    <Section title="Note for the next person" action={copy}>
      <NoteText note={note} />
    </Section>
  );
}
