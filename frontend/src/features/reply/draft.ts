import type { Schemas } from "@/api/client";
import { useStored } from "@/ui/stored";

export interface Draft {
  text: string;
  setText: (text: string) => void;
}

/** The operator's edits outlive a reload and a visit to another page, but not the tab or the conversation. */
export function useDraft(conversationId: string, turnId: string, offered: string): Draft {
  const [edits, setText] = useStored(sessionStorage, `${conversationId}/${turnId}`);
  return { text: edits ?? offered, setText };
}

// The server shortens a long request in the draft, so only its start is compared.
const COMPARED_CHARACTERS = 30;

/** Puts the passage in place of the line that hands `request` off, or else above the closing. */
export function withPassage(draft: string, passage: string, request: string, template: Schemas["Template-Output"]): string {
  const paragraphs = draft.trimEnd().split("\n\n");
  const [before = "", after] = template.handed_off.split("{request}");
  const start = after === undefined ? "" : request.trim().replace(/\s+/g, " ").slice(0, COMPARED_CHARACTERS);
  const handsOff = (paragraph: string) => paragraph.startsWith(before + start) && paragraph.endsWith(after ?? "");

  const candidates = request ? paragraphs.filter(handsOff) : [];
  const line = candidates.find((paragraph) => paragraph.includes(request)) ?? candidates[0];
  if (line !== undefined) return paragraphs.with(paragraphs.indexOf(line), passage).join("\n\n");

  const closing = template.closing ? draft.lastIndexOf(template.closing) : -1;
  const at = closing < 0 ? draft.length : closing;
  return [draft.slice(0, at).trimEnd(), passage, draft.slice(at)].filter(Boolean).join("\n\n");
}
