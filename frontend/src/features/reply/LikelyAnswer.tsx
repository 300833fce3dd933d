import { Check, CircleHelp } from "lucide-react";
import type { ReactNode } from "react";
import type { Schemas } from "@/api/client";
import { Button } from "@/ui/Button";
import { DocumentLink } from "@/ui/DocumentLink";
import { useHotkey } from "@/ui/hotkeys";
import { Markdown } from "@/ui/Markdown";
import { tableHeader } from "@/ui/sources";
import type { Draft, DraftChange } from "./draft";
import styles from "./ReplyPane.module.css";

/** What the documents probably say, and only a person can vouch for. One is offered at a time, under one key. */
export function LikelyAnswer({ decision, draft }: { decision: Schemas["Meta"] | undefined; draft: Draft }) {
  const drafted = draft.parts.filter(({ kind }) => kind === "likely");
  if (drafted.length > 0) {
    const titles = new Set(drafted.flatMap(({ sources }) => sources.map(({ title }) => title)));
    const takeOut = (
      <Button small variant="quiet" onClick={() => draft.change({ action: "remove_likely" })}>
        Take them out
      </Button>
    );
    return (
      <Offer title="Likely steps: check them" draft={draft} accept={{ action: "accept_likely" }} otherwise={takeOut}>
        <p>The draft holds steps from “{[...titles].join("”, “")}”. It cannot go out until you accept them.</p>
      </Offer>
    );
  }

  const answered = draft.parts.filter(({ kind }) => kind !== "holding");
  const settled = new Set(answered.flatMap(({ request, other_requests }) => [request, ...other_requests]));
  const part = decision?.parts.find(
    ({ question, likely }) => likely.length > 0 && !likely.some(({ internal }) => internal) && !settled.has(question),
  );
  if (!decision?.turn_id || !part?.likely[0] || draft.isLoading) return null;
  return (
    <Offer
      title="Likely answer: check it"
      draft={draft}
      accept={{ action: "use_likely", turn_id: decision.turn_id, request: part.question }}
      otherwise={
        <DocumentLink to={part.likely[0]} className="fine truncate">
          {part.likely[0].title}
        </DocumentLink>
      }
    >
      {decision.parts.length > 1 && <p className="fine truncate">For: {part.question}</p>}
      <div className={styles.excerpt} tabIndex={0}>
        {part.likely.map(({ start, columns, quote }) => (
          <Markdown key={start}>{tableHeader(columns) + quote}</Markdown>
        ))}
      </div>
    </Offer>
  );
}

interface OfferProps {
  title: string;
  draft: Draft;
  accept: DraftChange;
  otherwise: ReactNode;
  children: ReactNode;
}

function Offer({ title, draft, accept, otherwise, children }: OfferProps) {
  const onAccept = () => draft.isChanging || draft.change(accept);
  useHotkey("L", onAccept);
  return (
    <section className={styles.offer} data-tone="caution" aria-label="Likely answer">
      <h3 className="row toned">
        <CircleHelp /> {title}
      </h3>
      {children}
      <div className="row">
        <Button small icon={Check} hotkey="L" busy={draft.isChanging} onClick={onAccept}>
          Accept
        </Button>
        {otherwise}
      </div>
    </section>
  );
}
