import { useMutation } from "@tanstack/react-query";
import { Flag } from "lucide-react";
import { useState } from "react";
import { api, type Schemas } from "@/api/client";
import { useCan } from "@/api/session";
import { Button } from "@/ui/Button";
import { FormDialog } from "@/ui/Dialog";
import { Field, Select } from "@/ui/fields";

export function MarkWrongButton({ decision }: { decision: Schemas["Meta"] }) {
  const [mark, setMark] = useState<Schemas["NewMark"]>();
  const save = useMutation({
    mutationFn: (body: Schemas["NewMark"]) => api.POST("/api/marks", { body }),
    onSuccess: () => setMark(undefined),
  });
  const { turn_id } = decision;
  const answered = decision.parts.filter((part) => part.verdict === "ANSWERED").map((part) => part.question);
  const [first] = answered;
  if (!useCan("operator") || !turn_id || !first) return null;

  const passages = decision.retrieved.map(
    ({ chunk_id, heading, line }) => [chunk_id, `${heading} (line ${line})`] as const,
  );
  return (
    <>
      <Button small variant="quiet" icon={Flag} onClick={() => setMark({ turn_id, question: first })}>
        {save.isSuccess ? "Marked wrong" : "Mark wrong"}
      </Button>
      {mark && (
        <FormDialog
          title="Mark this answer wrong"
          action="Mark wrong"
          progress={save}
          onSubmit={() => save.mutate(mark)}
          onClose={() => setMark(undefined)}
        >
          <p className="soft">
            A mark becomes a case for the team’s evaluation. It withdraws any confirmation that gave this answer.
          </p>
          {answered.length > 1 && (
            <Field label="Request">
              <Select
                label="Request"
                value={mark.question}
                options={Object.fromEntries(answered.map((question) => [question, question]))}
                onChange={(question) => setMark({ ...mark, question })}
              />
            </Field>
          )}
          <Field label="What should have answered">
            <Select
              label="What should have answered"
              value={mark.right_chunk_id ?? ""}
              options={{ "": "Nothing: it should have been refused", ...Object.fromEntries(passages) }}
              onChange={(id) => setMark({ ...mark, right_chunk_id: id || null })}
            />
          </Field>
          <Field label="Note (optional)">
            <textarea value={mark.note ?? ""} onChange={(event) => setMark({ ...mark, note: event.target.value })} />
          </Field>
        </FormDialog>
      )}
    </>
  );
}
