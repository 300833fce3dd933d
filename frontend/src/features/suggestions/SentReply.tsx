import type { Schemas } from "@/api/client";
import { Notice } from "@/ui/Notice";
import { Section } from "@/ui/Page";
import styles from "./SentReply.module.css";

type Suggestion = Schemas["Suggestion"];
type Removal = NonNullable<Schemas["ReplyPiece"]["removed_as"]>;

const TITLES: Record<Suggestion["origin"], string> = {
  ticket: "The reply as it was sent",
  reply: "The reply as an operator wrote it here",
  macro: "The macro",
};
const REASONS: Record<Removal, string> = {
  greeting: "greeting",
  signature: "signature",
  quoted: "earlier mail",
  courtesy: "courtesy",
  name: "a name",
  contact: "contact details",
  number: "a reference number",
  case: "one customer’s case",
  placeholder: "a placeholder",
  drafted: "from the draft",
};
/** These may hold for everyone after all, as the team's own address does. */
const DOUBTFUL: Removal[] = ["courtesy", "name", "contact", "number", "case"];

export function SentReply({ suggestion, onPutBack }: { suggestion: Suggestion; onPutBack: (text: string) => void }) {
  const { pieces, placeholders } = suggestion;
  const unfilled = placeholders.filter(({ becomes }) => !becomes).map(({ text }) => text);
  return (
    <Section title={TITLES[suggestion.origin]}>
      <p className={styles.reply} dir="auto">
        {pieces.map(({ text, removed_as: reason }, index) =>
          reason ? (
            <span key={index}>
              <del>{text.trimEnd()}</del>{" "}
              {DOUBTFUL.includes(reason) ? (
                <button type="button" title="Put it back" onClick={() => onPutBack(text)}>
                  {REASONS[reason]} <span aria-hidden>↩</span>
                  <span className="for-screen-readers">: put it back</span>
                </button>
              ) : (
                <small>{REASONS[reason]}</small>
              )}
              {text.slice(text.trimEnd().length)}
            </span>
          ) : (
            text
          ),
        )}
      </p>
      {placeholders.map(
        ({ text, becomes }) =>
          becomes && (
            <p key={text + becomes} className="fine">
              <code>{text}</code> becomes the reply template’s {becomes}.
            </p>
          ),
      )}
      {unfilled.length > 0 && (
        <Notice tone="caution">
          Nothing would fill {unfilled.join(", ")}, so the sentence around it is taken out.
        </Notice>
      )}
    </Section>
  );
}
