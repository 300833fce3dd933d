import type { Schemas } from "@/api/client";

/** A question with its answer, whether that is still arriving or was stored. */
export interface Exchange {
  id: string;
  /** The id under which its message was first asked. It stays when the requests are corrected. */
  firstId: string;
  conversationId: string;
  decision: Schemas["Meta"];
  /** The answer so far. */
  text: string;
  streaming?: boolean;
  wording?: Schemas["Wording"];
  /** Why the wording did not reach its end. */
  interruption?: string;
  handoff?: Schemas["Handoff"] | null;
}

/**
 * One for each message, oldest first, as it was last corrected.
 * The live one stands in for its stored turn, which lacks the words that are still arriving.
 */
export function exchangesOf(conversationId: string, turns: Schemas["AnsweredTurn"][], live?: Exchange): Exchange[] {
  const latest = new Map<string, Exchange>();
  for (const { id, first_turn_id: firstId, answer, handed_off: handoff } of turns) {
    const told =
      id === live?.id
        ? { ...live, decision: { ...live.decision, proposals: answer.proposals } }
        : { decision: answer, text: answer.answer ?? "", wording: answer.wording };
    latest.set(firstId, { ...told, id, firstId, conversationId, handoff });
  }
  if (live?.conversationId === conversationId && !turns.some((turn) => turn.id === live.id)) {
    latest.set(live.firstId, { ...live, handoff: latest.get(live.firstId)?.handoff });
  }
  return [...latest.values()];
}
