import { useMutation } from "@tanstack/react-query";
import { AudioLines, Volume2 } from "lucide-react";
import { useState } from "react";
import { Button } from "@/ui/Button";
import { EmptyState } from "@/ui/EmptyState";
import { Checkbox } from "@/ui/fields";
import { ErrorNotice } from "@/ui/Notice";
import { Page } from "@/ui/Page";
import { usePreference } from "@/ui/stored";
import { askOverMcp } from "./mcp";
import { Unseen } from "./Unseen";
import { useLocalVoice } from "./useLocalVoice";
import styles from "./voice.module.css";

export function VoicePage() {
  const [question, setQuestion] = useState("");
  const [aloud, setAloud] = usePreference("speak-aloud", false);
  const speak = useLocalVoice();
  const hearing = useMutation({
    mutationFn: askOverMcp,
    onSuccess: ({ answer }) => aloud && speak?.(answer.spoken),
  });
  const spoken = hearing.data?.answer.spoken;

  return (
    <Page
      title="Voice"
      lede="Hear what an assistant would say. This page is an MCP client, and calls /mcp as any other does."
    >
      <form
        className={styles.form}
        onSubmit={(event) => {
          event.preventDefault();
          if (question.trim()) hearing.mutate(question);
        }}
      >
        <input
          className="grow"
          aria-label="What the caller asks"
          placeholder="What the caller asks…"
          autoFocus
          value={question}
          onChange={(event) => setQuestion(event.target.value)}
        />
        <Button type="submit" variant="primary" busy={hearing.isPending}>
          Ask over MCP
        </Button>
        {speak && (
          <Checkbox checked={aloud} onChange={setAloud}>
            Speak each answer
          </Checkbox>
        )}
      </form>
      <ErrorNotice error={hearing.error} />
      <div role="status">
        {spoken && (
          <section className={styles.heard} aria-label="What a listener hears">
            <h2 className="eyebrow">What a listener hears</h2>
            <blockquote>{spoken}</blockquote>
            {speak ? (
              <Button small icon={Volume2} onClick={() => speak(spoken)}>
                Speak
              </Button>
            ) : (
              <p className="fine">This browser has no voice that runs on this machine, so it cannot speak the line.</p>
            )}
          </section>
        )}
      </div>
      {hearing.data && <Unseen hearing={hearing.data} />}
      {hearing.isIdle && (
        <EmptyState icon={AudioLines} title="Ask as a caller would">
          You get the one sentence that is read aloud and, under it, what stands behind it. Internal documents are never
          searched here.
        </EmptyState>
      )}
    </Page>
  );
}
