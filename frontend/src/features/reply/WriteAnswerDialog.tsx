import { useState } from "react";
import { FormDialog } from "@/ui/Dialog";
import { AnswerFields, SaveAnswerDialog } from "./SaveAnswerDialog";

/** An answer written from nothing. It passes through the same preview as a saved reply. */
export function WriteAnswerDialog({ question, onClose }: { question: string; onClose: () => void }) {
  const [written, setWritten] = useState({ question, reply: "" });
  const [previewing, setPreviewing] = useState(false);

  if (previewing) {
    return <SaveAnswerDialog written={written} onClose={(saved) => (saved ? onClose() : setPreviewing(false))} />;
  }
  return (
    <FormDialog
      title="Write the answer"
      shape="wide"
      action="Preview"
      onSubmit={() => setPreviewing(true)}
      onClose={onClose}
    >
      <AnswerFields answer={written} onChange={setWritten} />
    </FormDialog>
  );
}
