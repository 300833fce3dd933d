import { useMutation } from "@tanstack/react-query";
import { Check, Forward } from "lucide-react";
import { useState } from "react";
import { api, bodyOf, type Schemas } from "@/api/client";
import { useCan } from "@/api/session";
import { AssigneeSelect } from "@/ui/AssigneeSelect";
import { Button } from "@/ui/Button";
import { FormDialog } from "@/ui/Dialog";
import { Field } from "@/ui/fields";
import { useHotkey } from "@/ui/hotkeys";

interface Props {
  decision: Schemas["Meta"];
  /** The one that its message has already. */
  handoff: Schemas["Handoff"] | null | undefined;
}

export function HandOffButton({ decision, handoff }: Props) {
  const turnId = useCan("operator") && decision.reason !== "nothing_asked" ? decision.turn_id : null;
  const [open, setOpen] = useState(false);
  // Until the operator changes a field, it shows what is saved, which a colleague may have added to.
  const [changes, setChanges] = useState<{ note?: string; assignee?: string | null }>({});
  const handOff = useMutation({
    mutationFn: (body: Schemas["NewHandoff"]) => bodyOf(api.POST("/api/handoffs", { body })),
    onSuccess() {
      setOpen(false);
      setChanges({});
    },
  });
  useHotkey("H", turnId ? () => setOpen(true) : undefined);
  if (!turnId) return null;

  const saved = [handoff, handOff.data].reduce((one, other) => (!one || (other && isLater(other, one)) ? other : one));
  const suggested = decision.handoff ?? decision.parts.map((part) => part.question).join("\n");
  const { note = saved?.note ?? suggested, assignee = saved?.assignee ?? null } = changes;
  return (
    <>
      <Button icon={saved ? Check : Forward} hotkey="H" onClick={() => setOpen(true)}>
        {saved ? "Handed off" : "Hand off"}
      </Button>
      {open && (
        <FormDialog
          title="Hand off to a person"
          shape="wide"
          action="Hand off"
          progress={handOff}
          onSubmit={() => handOff.mutate({ turn_id: turnId, note, assignee })}
          onClose={() => setOpen(false)}
        >
          {saved && <p className="soft">This is the saved note. Add to it, and the hand-off is open again.</p>}
          <Field label="Note for the next person" hint="It joins the list under Hand-offs. Ctrl+Enter hands it off.">
            <textarea
              required
              rows={14}
              value={note}
              onChange={(event) => setChanges({ ...changes, note: event.target.value })}
            />
          </Field>
          <Field label="Assignee">
            <AssigneeSelect value={assignee} onChange={(name) => setChanges({ ...changes, assignee: name })} />
          </Field>
        </FormDialog>
      )}
    </>
  );
}

/** The conversation is read again only after a hand-off has been saved, so for a moment its copy is the older. */
function isLater(one: Schemas["Handoff"], other: Schemas["Handoff"]): boolean {
  return new Date(one.created_at) > new Date(other.created_at);
}
