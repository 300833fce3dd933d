import { useMutation } from "@tanstack/react-query";
import { BookPlus, Check, Copy, Undo2, WandSparkles } from "lucide-react";
import { useRef, useState, type ReactNode } from "react";
import { api, type Schemas } from "@/api/client";
import { useCan } from "@/api/session";
import { Badge } from "@/ui/Badge";
import { Button } from "@/ui/Button";
import { useCopy } from "@/ui/clipboard";
import { useHotkey } from "@/ui/hotkeys";
import { ErrorNotice, Notice } from "@/ui/Notice";
import { Pane } from "@/ui/Pane";
import { openRequestOf } from "@/ui/verdicts";
import type { Draft } from "./draft";
import styles from "./ReplyPane.module.css";
import { SaveAnswerDialog } from "./SaveAnswerDialog";

interface Props {
  decision: Schemas["Meta"];
  draft: Draft;
  /** The draft in the model's checked words. It is offered, and never put in by itself. */
  worded: string | undefined;
  /** Other ways to finish with the question, beside Copy. */
  children: ReactNode;
}

export function ReplyPane({ decision, draft, worded, children }: Props) {
  const canSave = useCan("operator");
  const editor = useRef<HTMLTextAreaElement>(null);
  const [saving, setSaving] = useState(false);
  const [replaced, setReplaced] = useState<string>();
  const edited = draft.text !== decision.draft && draft.text !== worded;

  const keep = useMutation({
    mutationFn: ({ turn_id, text }: { turn_id: string; text: string }) =>
      api.PUT("/api/turns/{turn_id}/reply", { params: { path: { turn_id } }, body: { text, edited } }),
  });
  const copy = useCopy((text) => decision.turn_id && keep.mutate({ turn_id: decision.turn_id, text }));
  const copyReply = () => copy.mutate(draft.text);
  useHotkey("C", copyReply);
  useHotkey("E", () => editor.current?.focus());

  function replaceWith(text: string) {
    setReplaced(draft.text);
    draft.setText(text);
  }

  function undo() {
    draft.setText(replaced ?? decision.draft);
    setReplaced(undefined);
  }

  const actions = (
    <>
      {edited && <Badge>Edited</Badge>}
      {replaced !== undefined && (
        <Button small variant="quiet" icon={Undo2} onClick={undo}>
          Undo
        </Button>
      )}
      {replaced === undefined && edited && (
        <Button small variant="quiet" onClick={() => replaceWith(decision.draft)}>
          Start again
        </Button>
      )}
      {replaced === undefined && worded && worded !== decision.draft && worded !== draft.text && (
        <Button small icon={WandSparkles} onClick={() => replaceWith(worded)}>
          Use the wording
        </Button>
      )}
    </>
  );
  const footer = (
    <div className="row wrap">
      <Button variant="primary" className="grow" icon={copy.isSuccess ? Check : Copy} hotkey="C" onClick={copyReply}>
        {copy.isSuccess ? "Copied" : "Copy reply"}
      </Button>
      {children}
      <span role="status" className="for-screen-readers">
        {copy.isSuccess && "The reply was copied."}
      </span>
    </div>
  );

  return (
    <Pane title="Reply" actions={actions} footer={footer}>
      {decision.citations.some((citation) => citation.internal) && (
        <Notice tone="caution">What rests on an internal document was left out of this draft.</Notice>
      )}
      <textarea
        ref={editor}
        className={styles.editor}
        aria-label="Reply to the customer"
        placeholder="Write the reply…"
        dir="auto"
        value={draft.text}
        onChange={(event) => {
          setReplaced(undefined);
          draft.setText(event.target.value);
        }}
        onKeyDown={(event) => {
          if (event.key === "Enter" && (event.ctrlKey || event.metaKey)) copyReply();
        }}
      />
      <ErrorNotice error={copy.error ?? keep.error} />
      {canSave && edited && (
        <div className="row">
          <Button small icon={BookPlus} onClick={() => setSaving(true)}>
            Save as an answer
          </Button>
          <span className="fine">so that it is found next time</span>
        </div>
      )}
      {saving && (
        <SaveAnswerDialog
          written={{ question: openRequestOf(decision), reply: draft.text }}
          onClose={() => setSaving(false)}
        />
      )}
    </Pane>
  );
}
