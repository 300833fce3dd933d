import { useMutation } from "@tanstack/react-query";
import { ArrowUp, Mail } from "lucide-react";
import { useRef, useState, type KeyboardEvent } from "react";
import { Button, IconButton } from "@/ui/Button";
import { DropZone } from "@/ui/DropZone";
import { FileButton } from "@/ui/FileButton";
import { useHotkey } from "@/ui/hotkeys";
import { Loading } from "@/ui/Loading";
import { ErrorNotice } from "@/ui/Notice";
import styles from "./ask.module.css";
import { useAsk } from "./asking";
import { AskOptionsButton } from "./AskOptions";
import { isPicture, textOf, useScreenshots } from "./screenshots";
import { useUnsentQuestion } from "./unsent";

function submitOnEnter(event: KeyboardEvent<HTMLTextAreaElement>) {
  // While an input method composes, Enter picks a character.
  if (event.key !== "Enter" || event.shiftKey || event.nativeEvent.isComposing) return;
  event.preventDefault();
  event.currentTarget.form?.requestSubmit();
}

/** Starts a conversation from a question, a pasted ticket or an e-mail's file, and any screenshots. */
export function Composer({ examples }: { examples: string[] }) {
  const [unsent, setText] = useUnsentQuestion();
  const text = unsent ?? "";
  const asking = useAsk(() => setText(null));
  const screenshots = useScreenshots(text, setText);

  function ask(question: string) {
    setText(question);
    if (question.trim() && !asking.isPending && !screenshots.isPending) asking.mutate({ question });
  }

  const reading = useMutation({ mutationFn: textOf, onSuccess: ask });

  function read(files: File[]) {
    const mail = files.find((file) => !isPicture(file));
    if (mail) reading.mutate(mail);
    else if (files.length > 0) screenshots.mutate(files);
  }

  return (
    <div className="stack">
      <DropZone onDrop={({ files }) => read([...files])}>Drop an .eml file or a screenshot to read it</DropZone>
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
          placeholder="Type a question, or paste the whole ticket or a screenshot…"
          dir="auto"
          autoFocus
          value={text}
          onChange={(event) => setText(event.target.value)}
          onKeyDown={submitOnEnter}
        />
        <div className={styles.composerBar}>
          <FileButton
            small
            variant="quiet"
            icon={Mail}
            accept=".eml,.png,.jpg,.jpeg"
            busy={reading.isPending}
            onFiles={read}
          >
            Open an .eml or a screenshot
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
      {screenshots.isPending && <Loading>Reading the screenshot…</Loading>}
      <ErrorNotice error={reading.error ?? screenshots.error ?? asking.error} />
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
  const screenshots = useScreenshots(text, setText);
  const isBusy = asking.isPending || screenshots.isPending;
  useHotkey("F", () => box.current?.focus());

  return (
    <form
      className="stack"
      onSubmit={(event) => {
        event.preventDefault();
        if (text.trim() && !isBusy) asking.mutate({ question: text, conversation_id: conversationId });
      }}
    >
      <ErrorNotice error={screenshots.error ?? asking.error} />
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
        <IconButton type="submit" label="Ask the follow-up" icon={ArrowUp} busy={isBusy} />
      </div>
    </form>
  );
}
