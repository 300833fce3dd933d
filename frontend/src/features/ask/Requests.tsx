import { Pencil } from "lucide-react";
import { useState } from "react";
import type { Schemas } from "@/api/client";
import { IconButton } from "@/ui/Button";
import { CitationLabel } from "@/ui/CitationLabel";
import { FormDialog } from "@/ui/Dialog";
import { Field } from "@/ui/fields";
import { count } from "@/ui/format";
import { useHotkey } from "@/ui/hotkeys";
import { Section } from "@/ui/Page";
import { statusOf } from "@/ui/verdicts";
import styles from "./ask.module.css";
import { useAsk } from "./asking";
import type { Exchange } from "./exchanges";

interface Props {
  exchange: Exchange;
  onOpenQuote: (number: number) => void;
}

/** Whether the message is one plain request, with nothing to show of how it was read. */
export function isTakenAsItStands({ parts, question }: Schemas["Meta"]): boolean {
  return parts.every((part) => part.question === question.trim() && !part.context);
}

/** What the message was understood to ask, with one status for each request. */
export function Requests({ exchange, onOpenQuote }: Props) {
  const { parts } = exchange.decision;
  return (
    <Section title={`Understood as ${count(parts.length, "request")}`} action={<CorrectButton exchange={exchange} />}>
      <ol className={styles.requests} aria-label="Requests">
        {parts.map((part, index) => (
          <Request key={index} part={part} alone={parts.length === 1} onOpenQuote={onOpenQuote} />
        ))}
      </ol>
    </Section>
  );
}

export function CorrectButton({ exchange }: { exchange: Exchange }) {
  const [correcting, setCorrecting] = useState(false);
  useHotkey("O", () => setCorrecting(true));
  return (
    <>
      <IconButton label="Correct the requests" icon={Pencil} onClick={() => setCorrecting(true)} />
      {correcting && <CorrectionDialog exchange={exchange} onClose={() => setCorrecting(false)} />}
    </>
  );
}

function Request({ part, alone, onOpenQuote }: { part: Schemas["Part"]; alone: boolean } & Pick<Props, "onOpenQuote">) {
  const { words, tone, icon: Icon } = statusOf(part);
  return (
    <li data-tone={tone}>
      <Icon className="toned" />
      <div className="grow">
        <p className={styles.requestText} dir="auto">
          {part.question}
        </p>
        {alone && part.context && (
          <p className="fine truncate" title={part.context}>
            Read with: {part.context}
          </p>
        )}
        {!alone && (
          <p className="fine row wrap">
            <strong className="toned">{words}</strong>
            {part.confirmed_by && `by ${part.confirmed_by}`}
            {part.citations.map((number) => (
              <CitationLabel key={number} number={number} onOpen={onOpenQuote} />
            ))}
          </p>
        )}
        {!alone && part.verdict !== "ANSWERED" && <p className="fine">{part.because}</p>}
      </div>
    </li>
  );
}

function CorrectionDialog({ exchange, onClose }: { exchange: Exchange; onClose: () => void }) {
  const { parts, question } = exchange.decision;
  const [lines, setLines] = useState(parts.map((part) => part.question.replace(/\s+/g, " ")).join("\n"));
  const asking = useAsk();
  const requests = lines.split("\n").filter((line) => line.trim());

  return (
    <FormDialog
      title="Correct the requests"
      shape="wide"
      action="Ask again"
      progress={asking}
      onSubmit={() => asking.mutate({ question, requests, conversation_id: exchange.conversationId })}
      onClose={onClose}
    >
      <Field label="What the message asks" hint="One request on each line. Reword, add or remove any of them.">
        <textarea required rows={6} dir="auto" value={lines} onChange={(event) => setLines(event.target.value)} />
      </Field>
      <details>
        <summary>The message</summary>
        <p className="as-typed soft">{question}</p>
      </details>
    </FormDialog>
  );
}
