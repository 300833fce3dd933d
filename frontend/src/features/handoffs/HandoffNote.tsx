import { CopyButton } from "@/ui/CopyButton";
import { Section } from "@/ui/Page";

export function HandoffNote({ note }: { note: string }) {
  const copy = (
    <CopyButton variant="quiet" text={note}>
      Copy note
    </CopyButton>
  );
  return (
    <Section title="Note for the next person" action={copy}>
      <p className="as-typed soft">{note}</p>
    </Section>
  );
}
