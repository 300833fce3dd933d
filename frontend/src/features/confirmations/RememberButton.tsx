import { useMutation } from "@tanstack/react-query";
import { BookmarkCheck, BookmarkPlus } from "lucide-react";
import { useState } from "react";
import { api } from "@/api/client";
import { useCan } from "@/api/session";
import { Button } from "@/ui/Button";
import { FormDialog } from "@/ui/Dialog";
import { Field } from "@/ui/fields";

interface Props {
  passage: { chunk_id: string; title: string };
  request: string;
  turnId?: string | null;
}

export function RememberButton({ passage, request, turnId }: Props) {
  const [question, setQuestion] = useState<string>();
  const confirm = useMutation({
    mutationFn: (question: string) =>
      api.POST("/api/confirmations", { body: { question, chunk_id: passage.chunk_id, turn_id: turnId } }),
    onSuccess: () => setQuestion(undefined),
  });
  if (!useCan("operator")) return null;

  return (
    <>
      <Button small icon={confirm.isSuccess ? BookmarkCheck : BookmarkPlus} onClick={() => setQuestion(request)}>
        {confirm.isSuccess ? "Remembered" : "Remember"}
      </Button>
      {question !== undefined && (
        <FormDialog
          title="Remember this answer"
          action="Remember"
          progress={confirm}
          onSubmit={() => confirm.mutate(question)}
          onClose={() => setQuestion(undefined)}
        >
          <p className="soft">
            From now on this passage of <strong>{passage.title}</strong> answers the question below and close rewordings
            of it, marked as confirmed by you. That lapses if the passage changes.
          </p>
          <Field label="Question">
            <input required value={question} onChange={(event) => setQuestion(event.target.value)} />
          </Field>
        </FormDialog>
      )}
    </>
  );
}
