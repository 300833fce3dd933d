import { useMutation } from "@tanstack/react-query";
import { Check, Forward } from "lucide-react";
import { useState } from "react";
import { api, type Schemas } from "@/api/client";
import { useCan } from "@/api/session";
import { Button } from "@/ui/Button";
import { FormDialog } from "@/ui/Dialog";
import { Field } from "@/ui/fields";
import { useHotkey } from "@/ui/hotkeys";

export function HandOffButton({ decision, handedOff }: { decision: Schemas["Meta"]; handedOff: boolean }) {
  const turnId = useCan("operator") ? decision.turn_id : null;
  const [open, setOpen] = useState(false);
  const [note, setNote] = useState(decision.handoff ?? decision.parts.map((part) => part.question).join("\n"));
  const handOff = useMutation({
    mutationFn: (turn_id: string) => api.POST("/api/handoffs", { body: { turn_id, note } }),
    onSuccess: () => setOpen(false),
  });
  useHotkey("H", turnId ? () => setOpen(true) : undefined);
  if (!turnId) return null;

  const done = handedOff || handOff.isSuccess;
  return (
    <>
      <Button icon={done ? Check : Forward} hotkey="H" onClick={() => setOpen(true)}>
        {done ? "Handed off" : "Hand off"}
      </Button>
      {open && (
        <FormDialog
          title="Hand off to a person"
          shape="wide"
          action="Hand off"
          progress={handOff}
          onSubmit={() => handOff.mutate(turnId)}
          onClose={() => setOpen(false)}
        >
          {done && <p className="soft">Handing it off again replaces the note and reopens the hand-off.</p>}
          <Field label="Note for the next person" hint="It joins the list under Hand-offs. Ctrl+Enter hands it off.">
            <textarea required rows={15} value={note} onChange={(event) => setNote(event.target.value)} />
          </Field>
        </FormDialog>
      )}
    </>
  );
}
