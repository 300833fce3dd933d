import { Pencil } from "lucide-react";
import { useState, type ReactNode } from "react";
import type { Schemas } from "@/api/client";
import { IconButton } from "@/ui/Button";
import { CitationLabel } from "@/ui/CitationLabel";
import { FormDialog } from "@/ui/Dialog";
import { Field } from "@/ui/fields";
import { count } from "@/ui/format";
import { useHotkey } from "@/ui/hotkeys";
import { Section } from "@/ui/Page";
import { requestsOf, statusOf } from "@/ui/verdicts";
import styles from "./ask.module.css";
import { useAskAgain } from "./asking";
import type { Exchange } from "./exchanges";

export interface Openers {
  onOpenQuote: (number: number) => void;
  /** Takes the request's position in the message. */
  onOpenLeads: (request: number) => void;
}

/** Whether the message is one plain request or none, so that a list of its requests would add nothing. */
export function isTakenAsItStands(decision: Schemas["Meta"]): boolean {
  return requestsOf(decision).every((part) => part.question === decision.question.trim() && !part.context);
}

/** What the message was understood to ask, with one status for each request. */
export function Requests({ exchange, onOpenQuote, onOpenLeads }: Openers & { exchange: Exchange }) {
  const { parts } = exchange.decision;

  const outcomeOf = (part: Schemas["Part"], index: number) => (
    <>
      <p className="fine row wrap">
        <strong className="toned">{statusOf(part).words}</strong>
        {part.confirmed_by && `by ${part.confirmed_by}`}
        {part.citations.map((number) => (
          <CitationLabel key={number} number={number} onOpen={onOpenQuote} />
        ))}
        {part.leads.length > 0 && (
          <button type="button" className={styles.why} onClick={() => onOpenLeads(index)}>
            See {count(part.leads.length, "lead")}
          </button>
        )}
      </p>
      {part.verdict !== "ANSWERED" && <p className="fine">{part.because}</p>}
    </>
  );

  return (
    <Section title={`Understood as ${count(parts.length, "request")}`} action={<CorrectButton exchange={exchange} />}>
      <ol className={styles.requests} aria-label="Requests">
        {parts.map((part, index) => (
          <Request key={index} part={part}>
            {parts.length > 1 ? outcomeOf(part, index) : <Context of={part} />}
          </Request>
        ))}
      </ol>
    </Section>
  );
}

function Request({ part, children }: { part: Schemas["Part"]; children: ReactNode }) {
  const { tone, icon: Icon } = statusOf(part);
  return (
    <li data-tone={tone}>
      <Icon className="toned" />
      <div className="grow">
        <p className={styles.requestText} dir="auto" title={part.context && `Read with: ${part.context}`}>
          {part.question}
        </p>
        {children}
      </div>
    </li>
  );
}

function Context({ of: { context } }: { of: Schemas["Part"] }) {
  return context && <p className="fine truncate">Read with: {context}</p>;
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

function CorrectionDialog({ exchange, onClose }: { exchange: Exchange; onClose: () => void }) {
  const { decision } = exchange;
  const found = requestsOf(decision).map((part) => part.question.replace(/\s+/g, " "));
  const [lines, setLines] = useState(found.join("\n"));
  const asking = useAskAgain(exchange);
  const requests = lines.split("\n").filter((line) => line.trim());

  return (
    <FormDialog
      title="Correct the requests"
      shape="wide"
      action="Ask again"
      progress={asking}
      onSubmit={() => asking.mutate(requests)}
      onClose={onClose}
    >
      <Field label="What the message asks" hint="One request on each line. Reword, add or remove any of them.">
        <textarea required rows={6} dir="auto" value={lines} onChange={(event) => setLines(event.target.value)} />
      </Field>
      <details>
        <summary>The message</summary>
        <p className="as-typed soft">{decision.question}</p>
      </details>
    </FormDialog>
  );
}
