import { useMutation } from "@tanstack/react-query";
import { Trash2 } from "lucide-react";
import { useState, type ReactNode } from "react";
import { Button, IconButton } from "./Button";
import { FormDialog } from "./Dialog";

interface Props {
  /** The verb: "Delete", "Erase", "Revoke". */
  verb: string;
  subject: string;
  /** Shows the words in place of an icon. */
  worded?: boolean;
  act: () => Promise<unknown>;
  /** What is lost. */
  children: ReactNode;
}

/** A button for an act that cannot be undone. It asks first. */
export function ConfirmButton({ verb, subject, worded, act, children }: Props) {
  const [asking, setAsking] = useState(false);
  const acting = useMutation({ mutationFn: act, onSuccess: () => setAsking(false) });
  const label = `${verb} ${subject}`;
  return (
    <>
      {worded ? (
        <Button small onClick={() => setAsking(true)}>
          {label}
        </Button>
      ) : (
        <IconButton label={label} icon={Trash2} onClick={() => setAsking(true)} />
      )}
      {asking && (
        <FormDialog
          title={`${label}?`}
          action={verb}
          danger
          progress={acting}
          onSubmit={acting.mutate}
          onClose={() => setAsking(false)}
        >
          <p>{children}</p>
        </FormDialog>
      )}
    </>
  );
}
