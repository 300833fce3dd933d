import { usePreference } from "./stored";
import { useWindowEvent } from "./useWindowEvent";

/** Every key and what it does. `useHotkey` takes no other, so the list under `?` cannot fall behind. */
export const HOTKEYS = {
  "On a question": {
    C: "Copy the reply",
    E: "Edit the reply",
    H: "Hand off",
    F: "Ask a follow-up",
    M: "Show the whole message",
    O: "Correct the requests",
    J: "Next quote or lead",
    K: "Previous quote or lead",
    U: "Use it in this reply",
    D: "Open its document",
    R: "Retrieval scores, and back",
    "/": "Search by hand",
    Escape: "Stop the wording, or leave a text box",
  },
  Anywhere: {
    N: "New question",
    "?": "This list",
    "Shift+C": "Conversations",
    "Shift+S": "Search",
    "Shift+H": "Hand-offs",
    "Shift+P": "Approvals",
    "Shift+D": "Documents",
    "Shift+G": "Gaps",
    "Shift+A": "Audit",
  },
} as const;

export type Hotkey = keyof (typeof HOTKEYS)["On a question"] | keyof (typeof HOTKEYS)["Anywhere"];

export function useHotkeysEnabled() {
  return usePreference("hotkeys", true);
}

/** Whether the event belongs to a text box or a dialog, and not to the page. */
export function isTaken(event: Event): boolean {
  const typing = "textarea, select, input:not([type=checkbox], [type=radio])";
  const inField = event.target instanceof Element && event.target.matches(typing);
  return inField || document.querySelector("dialog[open]") !== null;
}

function nameOf(event: KeyboardEvent): string {
  // Some keyboards need Shift for "/" and all do for "?", so it counts only with a letter.
  if (!/^[a-z]$/i.test(event.key)) return event.key;
  return (event.shiftKey ? "Shift+" : "") + event.key.toUpperCase();
}

export function useHotkey(hotkey: Hotkey | undefined, action: (() => void) | undefined) {
  const [enabled] = useHotkeysEnabled();
  useWindowEvent("keydown", (event) => {
    const modified = event.ctrlKey || event.metaKey || event.altKey;
    if (!enabled || !action || modified || nameOf(event) !== hotkey || isTaken(event)) return;
    event.preventDefault();
    action();
  });
}
