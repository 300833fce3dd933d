import { useMutation } from "@tanstack/react-query";
import { api, bodyOf, formOf } from "@/api/client";
import { useWindowEvent } from "@/ui/useWindowEvent";

export const isPicture = (file: File) => file.type.startsWith("image/");

export const textOf = async (file: File) => (await bodyOf(api.POST("/api/tickets", formOf([file])))).text;

/** Reads pictures, such as one pasted anywhere on the page, and adds their words below `text`. */
export function useScreenshots(text: string, setText: (text: string) => void) {
  const reading = useMutation({
    mutationFn: (pictures: File[]) => Promise.all(pictures.map(textOf)),
    // The words come fenced, and a question that is typed next must start on a line of its own.
    onSuccess: (blocks) => setText(`${[text.trimEnd(), ...blocks].filter(Boolean).join("\n\n")}\n`),
  });

  useWindowEvent("paste", (event) => {
    const pictures = [...(event.clipboardData?.files ?? [])].filter(isPicture);
    // Word and Excel copy a picture of the text along with the text.
    if (pictures.length === 0 || event.clipboardData?.getData("text/plain")) return;
    event.preventDefault();
    reading.mutate(pictures);
  });
  return reading;
}
