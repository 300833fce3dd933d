import { BookPlus, Undo2, WandSparkles } from "lucide-react";
import { useRef, useState, type ReactNode } from "react";
import type { Schemas } from "@/api/client";
import { useCan } from "@/api/session";
import { Badge } from "@/ui/Badge";
import { Button } from "@/ui/Button";
import { useHotkey } from "@/ui/hotkeys";
import { ErrorNotice, Notice } from "@/ui/Notice";
import { Pane } from "@/ui/Pane";
import { openRequestOf } from "@/ui/verdicts";
import type { Draft, DraftChange } from "./draft";
import { LikelyAnswer } from "./LikelyAnswer";
import styles from "./ReplyPane.module.css";
import { SaveAnswerDialog } from "./SaveAnswerDialog";

interface Props {
  /** Absent for a ticket in which nothing has been judged. */
  decision: Schemas["Meta"] | undefined;
  draft: Draft;
  /** Whether the model's checked words can be had. They are offered, and never put in by themselves. */
  isWorded?: boolean;
  /** What Ctrl+Enter does in the editor. */
  onFinish: () => void;
  /** The ways to finish with the reply. */
  footer: ReactNode;
}

export function ReplyPane({ decision, draft, isWorded, onFinish, footer }: Props) {
  const canSave = useCan("operator");
  const editor = useRef<HTMLTextAreaElement>(null);
  const [saving, setSaving] = useState(false);
  const [replaced, setReplaced] = useState<string>();
  useHotkey("E", () => editor.current?.focus());

  function replace(change: DraftChange) {
    setReplaced(draft.text);
    draft.change(change);
  }

  function write(text: string) {
    setReplaced(undefined);
    draft.setText(text);
  }

  const turnId = decision?.turn_id;
  const actions = (
    <>
      {!draft.isSaved && <span className="fine">Not saved yet</span>}
      {draft.isSaved && draft.edited && <Badge>Edited</Badge>}
      {replaced !== undefined && (
        <Button small variant="quiet" icon={Undo2} busy={draft.isChanging} onClick={() => write(replaced)}>
          Undo
        </Button>
      )}
      {replaced === undefined && draft.edited && (
        <Button small variant="quiet" onClick={() => replace({ action: "start_again" })}>
          Start again
        </Button>
      )}
      {replaced === undefined && isWorded && turnId && (
        <Button small icon={WandSparkles} onClick={() => replace({ action: "use_wording", turn_id: turnId })}>
          Use the wording
        </Button>
      )}
    </>
  );

  return (
    <Pane title="Reply" actions={actions} footer={footer}>
      {decision?.citations.some((citation) => citation.internal) && (
        <Notice tone="caution">What rests on an internal document was left out of this draft.</Notice>
      )}
      {draft.leftOut.length > 0 && (
        <Notice tone="caution">
          Text from “{draft.leftOut.join("”, “")}” was taken out, since it is now internal, changed or deleted.
        </Notice>
      )}
      <LikelyAnswer decision={decision} draft={draft} />
      <textarea
        ref={editor}
        className={styles.editor}
        aria-label="Reply to the customer"
        placeholder={draft.isLoading ? "" : "Write the reply…"}
        dir="auto"
        readOnly={draft.isLoading}
        value={draft.text}
        onChange={(event) => write(event.target.value)}
        onBlur={() => draft.isSaved || draft.save()}
        onKeyDown={(event) => {
          if (event.key === "Enter" && (event.ctrlKey || event.metaKey) && !event.repeat) onFinish();
        }}
      />
      {draft.theirs !== undefined && <Overtaken draft={draft} />}
      <ErrorNotice error={draft.error} onRetry={draft.isSaved ? undefined : draft.save} />
      {canSave && decision && draft.edited && (
        <div className="row">
          <Button small icon={BookPlus} onClick={() => setSaving(true)}>
            Save as an answer
          </Button>
          <span className="fine">so that it is found next time</span>
        </div>
      )}
      {saving && decision && (
        <SaveAnswerDialog
          written={{ question: openRequestOf(decision), reply: draft.text }}
          onClose={() => setSaving(false)}
        />
      )}
    </Pane>
  );
}

/** It stands below the editor, which must not move while someone types. */
function Overtaken({ draft }: { draft: Draft }) {
  return (
    <section className={styles.offer} data-tone="caution" role="alert">
      <h3 className="toned">The draft was changed while you were typing</h3>
      <div className={styles.excerpt} tabIndex={0}>
        <p className="as-typed" dir="auto">
          {draft.theirs}
        </p>
      </div>
      <div className="row wrap">
        <Button small onClick={() => draft.choose("theirs")}>
          Take this one
        </Button>
        <Button small onClick={() => draft.choose("mine")}>
          Replace it with mine
        </Button>
      </div>
    </section>
  );
}
