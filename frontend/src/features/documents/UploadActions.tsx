import { useMutation } from "@tanstack/react-query";
import { FileUp, Lock, LockOpen } from "lucide-react";
import { useState } from "react";
import type { Schemas } from "@/api/client";
import { IconButton } from "@/ui/Button";
import { FormDialog } from "@/ui/Dialog";
import { Field } from "@/ui/fields";
import { markDocument } from "./changes";

type Document = Schemas["Document"];

export type OnReplace = (document: Document, file: File) => void;

export function ReplaceButton({ document, onReplace }: { document: Document; onReplace: OnReplace }) {
  const [asking, setAsking] = useState(false);
  const [file, setFile] = useState<File>();
  const label = `Replace ${document.filename}`;

  function replace() {
    setAsking(false);
    if (file) onReplace(document, file);
  }
  return (
    <>
      <IconButton label={label} icon={FileUp} onClick={() => setAsking(true)} />
      {asking && (
        <FormDialog title={label} action="Replace" onSubmit={replace} onClose={() => setAsking(false)}>
          <Field
            label="New version"
            hint="It takes this document's name and mark. If it cannot be read, this one stays."
          >
            <input type="file" required onChange={({ target }) => setFile(target.files?.[0])} />
          </Field>
        </FormDialog>
      )}
    </>
  );
}

export function MarkButton({ document: { id, filename, internal } }: { document: Document }) {
  const [asking, setAsking] = useState(false);
  const marking = useMutation({ mutationFn: () => markDocument(id, !internal), onSuccess: () => setAsking(false) });
  const mark = internal ? "public" : "internal";
  const label = `Make ${filename} ${mark}`;
  return (
    <>
      <IconButton label={label} icon={internal ? LockOpen : Lock} onClick={() => setAsking(true)} />
      {asking && (
        <FormDialog
          title={`${label}?`}
          action={`Make it ${mark}`}
          progress={marking}
          onSubmit={marking.mutate}
          onClose={() => setAsking(false)}
        >
          <p>{internal ? "Its text can then be quoted to customers." : "Its text will stay out of every draft."}</p>
        </FormDialog>
      )}
    </>
  );
}
