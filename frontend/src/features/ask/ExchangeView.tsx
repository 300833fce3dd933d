import { RotateCw, Square } from "lucide-react";
import { Button, LinkButton } from "@/ui/Button";
import { count, inWords, percent } from "@/ui/format";
import { useHotkey } from "@/ui/hotkeys";
import { Loading } from "@/ui/Loading";
import { Markdown } from "@/ui/Markdown";
import { ErrorNotice, Notice } from "@/ui/Notice";
import { Section } from "@/ui/Page";
import { StatusBadge, statusOf } from "@/ui/verdicts";
import styles from "./ask.module.css";
import { useAskAgain, useAsking } from "./asking";
import type { Exchange } from "./exchanges";
import { Message } from "./Message";
import { CorrectButton, isTakenAsItStands, Requests, type Openers } from "./Requests";

const WORDED_BY = {
  model: "Worded by the model, checked",
  mixed: "Checked wording and quote",
  quote: "Quoted",
  none: "Not worded",
};

interface Props {
  exchange: Exchange;
  onOpenDetails: () => void;
}

export function ExchangeView({ exchange, onOpenQuote, onOpenLeads, onOpenDetails }: Props & Openers) {
  const { decision } = exchange;
  const isPlain = isTakenAsItStands(decision);
  const skipped = decision.checked.filter((check) => !check.ran && check.note);
  return (
    <>
      <div className={styles.asked}>
        <Message exchange={exchange} />
        {isPlain && <CorrectButton exchange={exchange} />}
      </div>
      <Verdict exchange={exchange} onOpenDetails={onOpenDetails} />
      {!isPlain && <Requests exchange={exchange} onOpenQuote={onOpenQuote} onOpenLeads={onOpenLeads} />}
      {decision.citations.length > 0 && (
        <Answer exchange={exchange} onOpenQuote={onOpenQuote} onOpenDetails={onOpenDetails} />
      )}
      {skipped.map((check) => (
        <p key={check.name} className="fine">
          {inWords(check.name)} did not run: {check.note}
        </p>
      ))}
    </>
  );
}

/** Another turn of the conversation, in one line. */
export function ExchangeSummary({ exchange, onOpen }: { exchange: Exchange; onOpen: () => void }) {
  return (
    <button type="button" className={styles.summary} onClick={onOpen}>
      <span className="grow truncate">{exchange.decision.parts[0]?.question}</span>
      <StatusBadge of={exchange.decision} />
    </button>
  );
}

/** Beside a refusal, a bare "29% confidence" would read as doubt about the refusal. */
function scoreInWords({ parts, reason, confidence }: Exchange["decision"]): string | undefined {
  if (parts.length > 1 || !confidence.calibrated) return undefined;
  if (reason === "grounded") return `${percent(confidence.score)} confidence`;
  return reason === "low_confidence" ? `Best lead: ${percent(confidence.score)}` : undefined;
}

function Verdict({ exchange, onOpenDetails }: Props) {
  const { decision } = exchange;
  const { words, tone, icon: Icon } = statusOf(decision);
  const asking = useAskAgain(exchange);

  return (
    <section className={styles.verdict} data-tone={tone} aria-label="Verdict">
      <div className="row">
        <Icon />
        <h3 className="grow">{words}</h3>
        <button type="button" className={styles.why} onClick={onOpenDetails}>
          {scoreInWords(decision) ?? "Why?"}
        </button>
      </div>
      <p>{decision.because}</p>
      {decision.verdict === "CANNOT_CONCLUDE" && (
        <div className="row">
          {decision.reason === "empty_knowledge_base" && (
            <LinkButton small to="/documents">
              Add documents
            </LinkButton>
          )}
          <Button small icon={RotateCw} busy={asking.isPending} onClick={() => asking.mutate([])}>
            Ask again
          </Button>
        </div>
      )}
      <ErrorNotice error={asking.error} />
    </section>
  );
}

function Answer({ exchange, onOpenQuote, onOpenDetails }: Props & Pick<Openers, "onOpenQuote">) {
  const { decision, text, streaming = false, wording, interruption } = exchange;
  const { stop } = useAsking();
  useHotkey("Escape", streaming ? stop : undefined);

  const state = streaming ? (
    <Button small icon={Square} onClick={stop}>
      Stop
    </Button>
  ) : (
    wording && <span className="fine">{WORDED_BY[wording.by]}</span>
  );
  const citations = { numbers: decision.citations.map(({ number }) => number), onOpen: onOpenQuote };
  return (
    <Section title="Answer" action={state}>
      <div role="article" aria-label="Answer" aria-busy={streaming}>
        <Markdown className={styles.answer} citations={citations}>
          {text}
        </Markdown>
        {streaming && <Loading>Wording and checking each sentence…</Loading>}
      </div>
      {interruption && <Notice tone="caution">{interruption} The evidence and the draft still stand.</Notice>}
      {wording?.notice && (
        <p className="fine">
          {wording.notice}{" "}
          {wording.dropped.length > 0 && (
            <button type="button" className={styles.why} onClick={onOpenDetails}>
              See {count(wording.dropped.length, "dropped sentence")}
            </button>
          )}
        </p>
      )}
    </Section>
  );
}
