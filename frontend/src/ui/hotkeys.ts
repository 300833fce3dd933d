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
    ArrowRight: "Pick the next sentence",
    ArrowLeft: "Pick the sentence before",
    Q: "Make that sentence a request",
    L: "Accept the likely answer",
    P: "Approve the tool, or propose it again",
    J: "Next quote or lead",
    K: "Previous quote or lead",
    U: "Use it in this reply",
    D: "Open its document",
    R: "Retrieval scores, and back",
    "/": "Search by hand",
    Escape: "Stop the wording, or leave a text box",
  },
  "On a ticket": {
    S: "Send, and open the next",
    X: "Close, and open the next",
    A: "Take it, or give it back",
    "Shift+J": "Next ticket",
    "Shift+K": "Previous ticket",
  },
  "In the Inbox": {
    J: "Next row",
    K: "Previous row",
    ArrowRight: "Next list",
    ArrowLeft: "Previous list",
  },
  "On Suggestions and in a trial": {
    J: "Next",
    K: "Previous",
    A: "Accept the suggestion",
    E: "Edit its answer",
    X: "Dismiss it",
    "1": "Rate: send as it is",
    "2": "Rate: light edit",
    "3": "Rate: wrong",
    "4": "Rate: rightly handed off",
    "5": "Rate: should have been answered",
  },
  Anywhere: {
    N: "New question",
    "?": "This list",
    "Shift+I": "Inbox",
    "Shift+C": "Conversations",
    "Shift+S": "Search",
    "Shift+H": "Hand-offs",
    "Shift+P": "Approvals",
    "Shift+D": "Documents",
    "Shift+G": "Gaps",
    "Shift+A": "Audit",
  },
} as const;

type Groups = typeof HOTKEYS;
export type Hotkey = { [Group in keyof Groups]: keyof Groups[Group] }[keyof Groups];

/** After these the key belongs to the next ticket or tool, on which it must not act before anyone has read it. */
const ONE_AT_A_TIME: readonly string[] = ["S", "X", "P", "L", "A", "1", "2", "3", "4", "5"] satisfies Hotkey[];
const BOUNCE_MS = 400;
export const lastPressed = new Map<string, number>();

function bounces(hotkey: string, { repeat, timeStamp }: KeyboardEvent): boolean {
  const since = timeStamp - (lastPressed.get(hotkey) ?? -Infinity);
  lastPressed.set(hotkey, timeStamp);
  return ONE_AT_A_TIME.includes(hotkey) && (repeat || since < BOUNCE_MS);
}

export function useHotkeysEnabled() {
  return usePreference("hotkeys", true);
}

/** Whether the event belongs to a text box, a dialog or a control that has handled it, and not to the page. */
export function isTaken(event: Event): boolean {
  const typing = "textarea, select, input:not([type=checkbox], [type=radio])";
  const inField = event.target instanceof Element && event.target.matches(typing);
  return event.defaultPrevented || inField || document.querySelector("dialog[open]") !== null;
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
    if (hotkey.startsWith("Arrow") && event.target instanceof HTMLInputElement) return;
    event.preventDefault();
    if (!bounces(hotkey, event)) action();
  });
}
