import { ChevronDown, ChevronUp, CornerDownRight } from "lucide-react";
import { Fragment, useRef, useState } from "react";
import type { Schemas } from "@/api/client";
import { Button, IconButton } from "@/ui/Button";
import { useHotkey } from "@/ui/hotkeys";
import { ErrorNotice } from "@/ui/Notice";
import { requestsOf } from "@/ui/verdicts";
import styles from "./ask.module.css";
import { useAskAgain } from "./asking";
import type { Exchange } from "./exchanges";

const LONGEST_HEADLINE = 160;

const ROLES: Record<Schemas["SentenceRole"], string> = {
  request: "A request",
  context: "Read as context",
  courtesy: "Left out: a courtesy",
  settled: "Left out: already settled",
  instruction: "Left out: an order to the system",
  quoted: "Left out: quoted history",
  header: "Left out: a header",
  agent: "Left out: an agent’s words",
};

/** Each sentence with the text before it, and then the rest. The server counts code points. */
function cut(text: string, sentences: Schemas["Sentence"][]) {
  const points = Array.from(text);
  const slice = (start?: number, end?: number) => points.slice(start, end).join("");
  const pieces = sentences.map(({ start, end, role }, place) => ({
    place,
    role,
    before: slice(sentences[place - 1]?.end, start),
    words: slice(start, end),
    // Neighbours of one role share a tag, as far as the end of their paragraph.
    endsRun: sentences[place + 1]?.role !== role || /\n\s*\n/.test(slice(end, sentences[place + 1]?.start)),
  }));
  return { pieces, rest: slice(sentences.at(-1)?.end).trimEnd() };
}

/** The message, with what became of each of its sentences. Any of them can be made a request. */
export function Message({ exchange }: { exchange: Exchange }) {
  const { decision } = exchange;
  const text = decision.masked_question ?? decision.question;
  const { pieces, rest } = cut(text, decision.sentences);
  const others = pieces.filter(({ role }) => role !== "request");
  const [pickedPlace, setPickedPlace] = useState<number>();
  // A request that was missed is most often among the context, and hardly ever a header.
  const likeliest = others.find(({ role }) => role === "context") ?? others.find(({ role }) => role !== "header");
  const picked = pieces[pickedPlace ?? -1] ?? likeliest ?? others[0];
  const [isWhole, setWhole] = useState(false);
  const box = useRef<HTMLParagraphElement>(null);
  const asking = useAskAgain(exchange);

  function move(step: number) {
    const next = picked && others.at((others.indexOf(picked) + step) % others.length);
    if (!next) return;
    setPickedPlace(next.place);
    box.current?.children[next.place]?.scrollIntoView({ block: "nearest" });
  }

  function makeRequest() {
    if (picked && !asking.isPending)
      asking.mutate([...requestsOf(decision).map((part) => part.question), picked.words]);
  }

  useHotkey("M", () => setWhole(!isWhole));
  useHotkey("ArrowRight", () => move(1));
  useHotkey("ArrowLeft", () => move(-1));
  useHotkey("Q", makeRequest);

  if (!picked && text.length <= LONGEST_HEADLINE && !text.trim().includes("\n")) {
    return (
      <p className={styles.headline} dir="auto">
        {text.trim()}
      </p>
    );
  }
  return (
    <div className={styles.message} role="group" aria-label="The message">
      <p ref={box} className={styles.sentences} data-whole={isWhole} dir="auto" tabIndex={0}>
        {pieces.map(({ place, role, before, words, endsRun }) => (
          <Fragment key={place}>
            {place === 0 ? before.trimStart() : before}
            <span
              data-role={role}
              data-tag={endsRun ? role : undefined}
              title={ROLES[role]}
              aria-current={place === picked?.place}
              onClick={() => role !== "request" && setPickedPlace(place)}
            >
              {words}
            </span>
          </Fragment>
        ))}
        {rest}
      </p>
      <div className={styles.picked}>
        <p className="fine grow truncate" aria-live="polite" title="Click a sentence, or press ← or →, to pick another">
          <span className="for-screen-readers">{picked?.words}</span> {picked && ROLES[picked.role]}
        </p>
        {picked && (
          <Button small variant="quiet" icon={CornerDownRight} hotkey="Q" busy={asking.isPending} onClick={makeRequest}>
            Make it a request
          </Button>
        )}
        <IconButton
          label="The whole message"
          icon={isWhole ? ChevronUp : ChevronDown}
          aria-expanded={isWhole}
          onClick={() => setWhole(!isWhole)}
        />
      </div>
      <ErrorNotice error={asking.error} />
    </div>
  );
}
