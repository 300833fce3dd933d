import { useNavigate } from "react-router";
import { currentWorkspace } from "@/api/workspace";
import { isTaken } from "@/ui/hotkeys";
import { useStored } from "@/ui/stored";
import { useWindowEvent } from "@/ui/useWindowEvent";

/** What stands in the question's box. It outlives another page and an expired session, and stays in its workspace. */
export function useUnsentQuestion() {
  return useStored(sessionStorage, `unsent-question-${currentWorkspace()}`);
}

/** Pasting outside a text box starts a new question, so that the next ticket is Ctrl+V and Enter from anywhere. */
export function usePasteToAsk() {
  const navigate = useNavigate();
  const [, setUnsent] = useUnsentQuestion();

  useWindowEvent("paste", (event) => {
    const pasted = event.clipboardData?.getData("text/plain");
    if (!pasted || isTaken(event)) return;
    event.preventDefault();
    setUnsent(pasted);
    void navigate("/new");
  });
}
