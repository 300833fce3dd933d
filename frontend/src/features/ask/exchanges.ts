import type { Schemas } from "@/api/client";

/** A question with its answer, whether that is still arriving or was stored. */
export interface Exchange {
  id: string;
  conversationId: string;
  decision: Schemas["Meta"];
  /** The answer so far. */
  text: string;
  streaming?: boolean;
  wording?: Schemas["Wording"];
  /** The draft in the model's checked words. `decision.draft` is the one that was first shown. */
  wordedDraft?: string;
  /** Why the wording did not reach its end. */
  interruption?: string;
  /** The reply that was copied on an earlier visit. */
  reply?: string | null;
  handedOff?: boolean;
}

/** Oldest first. The live one stands in for its stored turn, which lacks the words that are still arriving. */
export function exchangesOf(conversationId: string, turns: Schemas["AnsweredTurn"][], live?: Exchange): Exchange[] {
  const exchanges = turns.map((turn): Exchange => {
    const handedOff = turn.handoff_status !== null;
    if (turn.id === live?.id) return { ...live, handedOff };
    const { id, answer: decision, reply } = turn;
    return { id, conversationId, decision, text: decision.answer ?? "", wording: decision.wording, reply, handedOff };
  });
  const isNew = live?.conversationId === conversationId && !turns.some((turn) => turn.id === live.id);
  return isNew ? [...exchanges, live] : exchanges;
}
