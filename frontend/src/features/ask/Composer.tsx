import { useMutation } from "@tanstack/react-query";
import { ArrowUp, Mail } from "lucide-react";
import { useRef, useState, type KeyboardEvent } from "react";
import { api, bodyOf, formOf } from "@/api/client";
import { Button, IconButton } from "@/ui/Button";
import { DropZone } from "@/ui/DropZone";
import { FileButton } from "@/ui/FileButton";
import { useHotkey } from "@/ui/hotkeys";
import { ErrorNotice } from "@/ui/Notice";
import styles from "./ask.module.css";
import { useAsk } from "./asking";
import { AskOptionsButton } from "./AskOptions";
import { useUnsentQuestion } from "./unsent";

function submitOnEnter(event: KeyboardEvent<HTMLTextAreaElement>) {
  // While an input method composes, Enter picks a character.
  if (event.key !== "Enter" || event.shiftKey || event.nativeEvent.isComposing) return;
  event.preventDefault();
  event.currentTarget.form?.requestSubmit();
}

/** Starts a conversation from a question, a pasted ticket or an e-mail's file. */
export function Composer({ examples }: { examples: string[] }) {
  const [unsent, setText] = useUnsentQuestion();
  const text = unsent ?? "";
  const asking = useAsk(() => setText(null));

  function ask(question: string) {
    setText(question);
    if (question.trim() && !asking.isPending) asking.mutate({ question });
  }

  const reading = useMutation({
    mutationFn: (file: File) => bodyOf(api.POST("/api/tickets", formOf([file]))),
    onSuccess: (ticket) => ask(ticket.text),
  });
  const read = ([file]: Iterable<File>) => file && reading.mutate(file);

  return (
    <div className="stack">
      <DropZone onDrop={({ files }) => read(files)}>Drop an .eml file to read the ticket</DropZone>
      <form
        className={styles.composer}
        onSubmit={(event) => {
          event.preventDefault();
          reading.reset();
          ask(text);
        }}
      >
        <textarea
          aria-label="Question or ticket"
          placeholder="Type a question, or paste the whole ticket…"
          dir="auto"
          autoFocus
          value={text}
          onChange={(event) => setText(event.target.value)}
          onKeyDown={submitOnEnter}
        />
        <div className={styles.composerBar}>
          <FileButton small variant="quiet" icon={Mail} accept=".eml" busy={reading.isPending} onFiles={read}>
            Open an .eml
          </FileButton>
          <AskOptionsButton />
          <span className="fine push">
            <kbd>Shift</kbd> <kbd>Enter</kbd> for a new line
          </span>
          <Button type="submit" variant="primary" hotkey="Enter" busy={asking.isPending}>
            {asking.isPending ? "Searching" : "Ask"}
          </Button>
        </div>
      </form>
      <ErrorNotice error={reading.error ?? asking.error} />
      <ul className="row wrap" aria-label="Examples">
        {examples.map((example) => (
          <li key={example}>
            <button type="button" className={styles.example} onClick={() => ask(example)}>
              {example}
            </button>
          </li>
        ))}
      </ul>
    </div>
  );
}

export function FollowUp({ conversationId }: { conversationId: string }) {
  const [text, setText] = useState("");
  const box = useRef<HTMLTextAreaElement>(null);
  const asking = useAsk();
  useHotkey("F", () => box.current?.focus());

  return (
    <form
      className="stack"
      onSubmit={(event) => {
        event.preventDefault();
        if (text.trim() && !asking.isPending) asking.mutate({ question: text, conversation_id: conversationId });
      }}
    >
      <ErrorNotice error={asking.error} />
      <div className={styles.followUp}>
        <textarea
          ref={box}
          aria-label="Follow-up question"
          placeholder="Ask a follow-up…"
          dir="auto"
          rows={1}
          value={text}
          onChange={(event) => setText(event.target.value)}
          onKeyDown={submitOnEnter}
        />
        <IconButton type="submit" label="Ask the follow-up" icon={ArrowUp} busy={asking.isPending} />
      </div>
    </form>
  );
}
