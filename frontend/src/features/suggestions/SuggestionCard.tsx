import { useMutation } from "@tanstack/react-query";
import { Check, Pencil, X } from "lucide-react";
import { useRef, useState, type KeyboardEvent } from "react";
import { api, type Schemas } from "@/api/client";
import { Button } from "@/ui/Button";
import { DocumentLink } from "@/ui/DocumentLink";
import { Field } from "@/ui/fields";
import { count } from "@/ui/format";
import { useHotkey } from "@/ui/hotkeys";
import { ErrorNotice, Notice } from "@/ui/Notice";
import { SentReply } from "./SentReply";

interface Props {
  suggestion: Schemas["Suggestion"];
  onDecided: () => void;
}

export function SuggestionCard({ suggestion, onDecided }: Props) {
  const { conflict, answered_by: article, other_wordings: wordings } = suggestion;
  const [shown, setShown] = useState({ question: suggestion.question, answer: suggestion.answer });
  const answerBox = useRef<HTMLTextAreaElement>(null);
  const params = { path: { suggestion_id: suggestion.id } };
  const deciding = useMutation({
    mutationFn: (choice: "accept" | "dismiss"): Promise<unknown> =>
      choice === "accept"
        ? api.POST("/api/suggestions/{suggestion_id}/accept", { params, body: shown })
        : api.POST("/api/suggestions/{suggestion_id}/dismiss", { params }),
    onSuccess: onDecided,
  });
  const decide = (choice: "accept" | "dismiss") => () => !deciding.isPending && deciding.mutate(choice);
  const dismiss = suggestion.status === "dismissed" ? undefined : decide("dismiss");
  const edit = () => answerBox.current?.focus();
  useHotkey("A", decide("accept"));
  useHotkey("X", dismiss);
  useHotkey("E", edit);

  function onKeyDown(event: KeyboardEvent<HTMLElement>) {
    if (event.key === "Escape") event.currentTarget.blur();
    if (event.key === "Enter" && (event.ctrlKey || event.metaKey)) decide("accept")();
  }

  return (
    <article className="card stack" aria-label="Suggestion">
      {conflict ? (
        <Notice tone="caution">
          <p>
            This says “{conflict.said}”, but{" "}
            <DocumentLink to={conflict.documented}>{conflict.documented.title}</DocumentLink> says “
            {conflict.documented.quote}”
          </p>
          <p>If the reply is the right one, correct that document too.</p>
        </Notice>
      ) : (
        article && (
          <Notice>
            <DocumentLink to={article}>{article.title}</DocumentLink> already answers this.
          </Notice>
        )
      )}
      <Field label="Question" hint={wordings.length > 0 && `Also asked as: ${wordings.join(" · ")}`}>
        <input
          dir="auto"
          value={shown.question}
          onKeyDown={onKeyDown}
          onChange={({ target }) => setShown({ ...shown, question: target.value })}
        />
      </Field>
      <Field label="Answer" hint="Both are saved word for word, as a document that may be quoted to any customer.">
        <textarea
          ref={answerBox}
          dir="auto"
          rows={4}
          value={shown.answer}
          onKeyDown={onKeyDown}
          onChange={({ target }) => setShown({ ...shown, answer: target.value })}
        />
      </Field>
      <div className="row wrap">
        <Button variant="primary" icon={Check} hotkey="A" busy={deciding.isPending} onClick={decide("accept")}>
          Accept
        </Button>
        <Button icon={Pencil} hotkey="E" onClick={edit}>
          Edit
        </Button>
        {dismiss && (
          <Button icon={X} hotkey="X" onClick={dismiss}>
            Dismiss
          </Button>
        )}
        <span className="fine push">Asked {suggestion.count === 1 ? "once" : count(suggestion.count, "time")}</span>
      </div>
      <ErrorNotice error={deciding.error} />
      <SentReply
        suggestion={suggestion}
        onPutBack={(text) => setShown({ ...shown, answer: `${shown.answer} ${text}`.trim() })}
      />
    </article>
  );
}
