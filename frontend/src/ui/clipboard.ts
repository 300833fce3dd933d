import { useMutation } from "@tanstack/react-query";
import { useEffect } from "react";

const CONFIRMATION_MS = 2000;

async function writeToClipboard(text: string): Promise<void> {
  if (navigator.clipboard) return navigator.clipboard.writeText(text);

  // A team's server over plain HTTP is no secure context, and there the browser offers only the older command.
  const fill = (event: ClipboardEvent) => {
    event.preventDefault();
    event.clipboardData?.setData("text/plain", text);
  };
  document.addEventListener("copy", fill);
  const copied = document.execCommand("copy");
  document.removeEventListener("copy", fill);
  if (!copied) throw new Error("The browser did not allow copying. Select the text and copy it yourself.");
}

/** `isSuccess` holds for a moment after each copy. */
export function useCopy(onCopied?: (text: string) => void) {
  const copy = useMutation({
    async mutationFn(coming: string | Promise<string>) {
      const text = await coming;
      await writeToClipboard(text);
      onCopied?.(text);
    },
  });
  const { isSuccess, reset } = copy;

  useEffect(() => {
    if (!isSuccess) return;
    const timer = setTimeout(reset, CONFIRMATION_MS);
    return () => clearTimeout(timer);
  }, [isSuccess, reset]);

  return copy;
}
