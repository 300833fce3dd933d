import { useMutation, useQuery } from "@tanstack/react-query";
import { useState } from "react";
import { api, bodyOf, type Schemas } from "@/api/client";
import { Dialog, FormDialog } from "@/ui/Dialog";
import { Field } from "@/ui/fields";
import { Loaded } from "@/ui/Loaded";
import { Notice } from "@/ui/Notice";

const TITLE = "Save as an answer";
const MASK = /\[(email|phone|account|card|secret)\]/;

type WrittenAnswer = Schemas["WrittenAnswer"];

export function SaveAnswerDialog({ written, onClose }: { written: WrittenAnswer; onClose: (saved: boolean) => void }) {
  const preview = useQuery({
    queryKey: ["answer-preview", written],
    queryFn: () => bodyOf(api.POST("/api/saved-answers/preview", { body: written })),
    staleTime: "static",
    gcTime: 0,
  });
  const [corrected, setCorrected] = useState<WrittenAnswer>();
  const save = useMutation({
    mutationFn: (body: WrittenAnswer) =>
      bodyOf(api.POST("/api/saved-answers", { params: { query: { as_shown: true } }, body })),
  });

  const close = () => onClose(save.isSuccess);
  const answer = corrected ?? preview.data;
  if (!answer || save.data) {
    return (
      <Dialog title={TITLE} onClose={close}>
        <Loaded query={preview}>
          {() => <Notice tone="good">Saved as {save.data?.filename}. It can be found from now on.</Notice>}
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
      onClose={close}
    >
      <Notice tone="accent">
        This is saved word for word, as a document that may be quoted to any customer. Personal details are masked where
        they were recognised: read it for any that remain, and keep only what answers this one question.
      </Notice>
      {MASK.test(answer.reply) && (
        <Notice tone="caution">
          Customers would read {MASK.exec(answer.reply)?.[0]} as it stands. Type the team’s own details in its place, or
          take its sentence out.
        </Notice>
      )}
      <AnswerFields answer={answer} onChange={setCorrected} />
    </FormDialog>
  );
}

export function AnswerFields({ answer, onChange }: { answer: WrittenAnswer; onChange: (next: WrittenAnswer) => void }) {
  return (
    <>
      <Field label="Question">
        <input
          required
          value={answer.question}
          onChange={(event) => onChange({ ...answer, question: event.target.value })}
        />
      </Field>
      <Field label="Answer">
        <textarea
          required
          rows={10}
          value={answer.reply}
          onChange={(event) => onChange({ ...answer, reply: event.target.value })}
        />
      </Field>
    </>
  );
}
