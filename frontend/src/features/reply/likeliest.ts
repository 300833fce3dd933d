import type { Schemas } from "@/api/client";
import { requestsOf } from "@/ui/verdicts";

const wordsOf = (text: string) => new Set(text.toLowerCase().match(/[\p{L}\p{N}]{4,}/gu));

/**
 * The request to offer for a passage found by hand: an open one before an answered one,
 * and then the one that has it as a lead or shares most words with it and with the search.
 */
export function likeliestRequest(decision: Schemas["Meta"], chunkId: string, words: string): string {
  const found = wordsOf(words);
  const likeness = ({ question, leads, verdict }: Schemas["Part"]) => {
    const asked = [...wordsOf(question)];
    const shared = asked.filter((word) => found.has(word)).length / (asked.length || 1);
    return (
      (verdict === "ANSWERED" ? 0 : 2) + (leads.includes(chunkId) ? 0.5 / (leads.indexOf(chunkId) + 1) : 0) + shared
    );
  };
  return requestsOf(decision).sort((one, other) => likeness(other) - likeness(one))[0]?.question ?? "";
}
