import { Link } from "react-router";
import type { Schemas } from "@/api/client";
import { useCan } from "@/api/session";
import { count, inWords, percent } from "@/ui/format";
import { Meter } from "@/ui/Meter";
import { Section } from "@/ui/Page";
import { Facts } from "@/ui/Table";
import { statusOf } from "@/ui/verdicts";

const WORDED_BY = {
  none: "Nothing was worded.",
  model: "The model worded the answer, and each sentence was checked against the quotes.",
  mixed: "The model's checked sentences are followed by the quote.",
  quote: "The answer is quoted word for word.",
};

interface Props {
  decision: Schemas["Meta"];
  wording: Schemas["Wording"] | undefined;
  conversationId: string;
}

function figures(values: Record<string, number> = {}) {
  return Object.fromEntries(Object.entries(values).map(([name, value]) => [inWords(name), +value.toFixed(3)]));
}

function outcomeOf(check: Schemas["Check"]): string {
  if (!check.ran) return `Did not run. ${check.note ?? ""}`;
  return `${count(check.hits, "hit")} in ${check.looked_in.toLocaleString("en")}`;
}

export function Details({ decision, wording, conversationId }: Props) {
  const { provenance } = decision;
  const canAudit = useCan("operator");
  return (
    <div className="stack-loose">
      {wording && decision.citations.length > 0 && <WordingDetails wording={wording} />}
      <Section title="Confidence">
        {decision.parts.map((part, index) => (
          <div key={index} className="card stack">
            <div className="stack-tight">
              <div className="row">
                <strong className="grow truncate">{part.question}</strong>
                <span>{part.confidence.calibrated ? percent(part.confidence.score) : "Not calibrated"}</span>
              </div>
              <Meter label="Confidence" value={part.confidence.score} tone={statusOf(part).tone} />
            </div>
            <p className="soft">{part.confidence.explanation}</p>
            <details>
              <summary>Signals</summary>
              <Facts of={{ Reason: <code>{part.reason}</code>, ...figures(provenance.signals[index]) }} />
            </details>
          </div>
        ))}
      </Section>
      {decision.checked.length > 0 && (
        <Section title="What was searched">
          <Facts of={Object.fromEntries(decision.checked.map((check) => [inWords(check.name), outcomeOf(check)]))} />
        </Section>
      )}
      <Section title="Provenance">
        <Facts
          of={{
            ...Object.fromEntries(Object.entries(provenance.models).map(([role, name]) => [inWords(role), name])),
            Documents: <Digest of={provenance.kb_sha256} />,
            Question: <Digest of={provenance.question_sha256} />,
            Confirmations: provenance.confirmations_sha256 && <Digest of={provenance.confirmations_sha256} />,
          }}
        />
        <details>
          <summary>Thresholds</summary>
          <Facts of={figures(provenance.thresholds)} />
        </details>
        {canAudit && <Link to={`/audit?conversation=${conversationId}`}>This conversation in the audit trail</Link>}
      </Section>
    </div>
  );
}

function Digest({ of }: { of: string }) {
  return <code title={of}>{of.slice(0, 16)}</code>;
}

function WordingDetails({ wording }: { wording: Schemas["Wording"] }) {
  return (
    <Section title="Wording">
      <p className="soft">
        {WORDED_BY[wording.by]} {wording.notice}
      </p>
      {wording.dropped.length > 0 && (
        <details open>
          <summary>{count(wording.dropped.length, "dropped sentence")}</summary>
          <ul className="stack">
            {wording.dropped.map((sentence, index) => (
              <li key={index} className="card stack-tight">
                <del className="as-typed">{sentence.text}</del>
                <p className="toned" data-tone="bad">
                  {sentence.reason}
                </p>
              </li>
            ))}
          </ul>
        </details>
      )}
    </Section>
  );
}
