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
// A shorter paragraph, such as a greeting, may occur in a passage by chance.
const SHORTEST_QUOTE = 25;

export type Template = Schemas["Template-Output"];

/** Whether the paragraph is this line of the template, with its placeholder filled by something that begins so. */
function fills(line: string, paragraph: string, beginning = ""): boolean {
  const [before = "", after] = line.split(/\{\w+\}/);
  if (after === undefined) return paragraph === line;
  return paragraph.startsWith(before + beginning) && paragraph.endsWith(after);
}

function handOffLine(paragraphs: string[], request: string, template: Template): string | undefined {
  const beginning = request.trim().replace(/\s+/g, " ").slice(0, COMPARED_CHARACTERS);
  const lines = paragraphs.filter((paragraph) => request && fills(template.handed_off, paragraph, beginning));
  return lines.find((line) => line.includes(request)) ?? lines[0];
}

/**
 * Puts the passage in place of a quote from it, or else of the line that hands `request` off, or else above the closing.
 * It removes nothing that the operator wrote.
 */
export function withPassage(draft: string, passage: string, request: string, template: Template): string {
  const paragraphs = draft.trimEnd().split("\n\n");
  const isLink = (paragraph: string) => fills(template.link, paragraph) && /https?:\/\//.test(paragraph);
  const quotes = paragraphs.filter((each) => each.length >= SHORTEST_QUOTE && !isLink(each) && passage.includes(each));
  const added = passage.split("\n\n").filter((each) => !(isLink(each) && paragraphs.includes(each)));

  const replaced = [...quotes, handOffLine(paragraphs, request, template)];
  const place = replaced[0];
  if (place !== undefined) {
    return paragraphs.flatMap((each) => (each === place ? added : replaced.includes(each) ? [] : each)).join("\n\n");
  }
  const closing = template.closing ? draft.lastIndexOf(`\n${template.closing}`) : -1;
  const at = closing < 0 ? draft.length : closing;
  return [draft.slice(0, at).trimEnd(), ...added, draft.slice(at).trimStart()].filter(Boolean).join("\n\n");
}
