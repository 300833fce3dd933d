import { useEffect, useEffectEvent } from "react";
import { useNavigate } from "react-router";
import { isTaken } from "@/ui/hotkeys";
import { useStored } from "@/ui/stored";

/** What stands in the question's box. It outlives a visit to another page, and a session that expires. */
export function useUnsentQuestion() {
  return useStored(sessionStorage, "unsent-question");
}

/** Pasting outside a text box starts a new question, so that the next ticket is Ctrl+V and Enter from anywhere. */
export function usePasteToAsk() {
  const navigate = useNavigate();
  const [, setUnsent] = useUnsentQuestion();

  const onPaste = useEffectEvent((event: ClipboardEvent) => {
    const pasted = event.clipboardData?.getData("text/plain");
    if (!pasted || isTaken(event)) return;
    event.preventDefault();
    setUnsent(pasted);
    void navigate("/");
  });

  useEffect(() => {
    const listener = (event: ClipboardEvent) => onPaste(event);
    window.addEventListener("paste", listener);
    return () => window.removeEventListener("paste", listener);
  }, []);
}
