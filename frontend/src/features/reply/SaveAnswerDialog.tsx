import { useMutation, useQuery } from "@tanstack/react-query";
import { useState } from "react";
import { api, bodyOf, type Schemas } from "@/api/client";
import { Dialog, FormDialog } from "@/ui/Dialog";
import { Field } from "@/ui/fields";
import { Loaded } from "@/ui/Loaded";
import { Notice } from "@/ui/Notice";

const TITLE = "Save as an answer";

interface Props {
  decision: Schemas["Meta"];
  reply: string;
  onClose: () => void;
}

export function SaveAnswerDialog({ decision, reply, onClose }: Props) {
  const part = decision.parts.find(({ verdict }) => verdict !== "ANSWERED") ?? decision.parts[0];
  const body = { question: part?.question ?? "", reply };
  const preview = useQuery({
    queryKey: ["answer-preview", body],
    queryFn: () => bodyOf(api.POST("/api/saved-answers/preview", { body })),
    gcTime: 0,
  });
  const [corrected, setCorrected] = useState<Schemas["WrittenAnswer"]>();
  const save = useMutation({
    mutationFn: (body: Schemas["WrittenAnswer"]) => bodyOf(api.POST("/api/saved-answers", { body })),
  });

  const answer = corrected ?? preview.data;
  if (!answer || save.data) {
    return (
      <Dialog title={TITLE} onClose={onClose}>
        <Loaded query={preview}>
          {() => <Notice tone="good">Saved as {save.data?.filename}. It answers this question from now on.</Notice>}
        </Loaded>
      </Dialog>
    );
  }
  return (
    <FormDialog
      title={TITLE}
      shape="wide"
      action="Save as a document"
      progress={save}
      onSubmit={() => save.mutate(answer)}
      onClose={onClose}
    >
      <Notice tone="accent">
        This becomes a document that may be quoted to any customer. Personal details are masked where they were
        recognised: read it for any that remain, and keep only what answers this one question.
      </Notice>
      <Field label="Question">
        <input
          required
          value={answer.question}
          onChange={(event) => setCorrected({ ...answer, question: event.target.value })}
        />
      </Field>
      <Field label="Answer">
        <textarea
          required
          rows={10}
          value={answer.reply}
          onChange={(event) => setCorrected({ ...answer, reply: event.target.value })}
        />
      </Field>
    </FormDialog>
  );
}
