import { Check, Copy } from "lucide-react";
import { Button, type ButtonProps } from "./Button";
import { useCopy } from "./clipboard";

export function CopyButton({ text, children, ...rest }: ButtonProps & { text: string }) {
  const copy = useCopy();
  const outcome = { idle: children, pending: children, success: "Copied", error: "Could not copy" };
  return (
    <Button small icon={copy.isSuccess ? Check : Copy} onClick={() => copy.mutate(text)} {...rest}>
      {outcome[copy.status]}
    </Button>
  );
}
