import { useSearchParams } from "react-router";
import { ApiError } from "@/api/client";
import { useAsking } from "@/features/ask/asking";
import { exchangesOf, type Exchange } from "@/features/ask/exchanges";
import { useTranscript } from "@/features/conversations/conversations";

/** A conversation's exchanges. The current one is named in the address, or else is the last. */
export function useExchanges(conversationId: string) {
  const [parameters, setParameters] = useSearchParams();
  const transcript = useTranscript(conversationId);
  const { live } = useAsking();

  const isGone = transcript.error instanceof ApiError && transcript.error.status === 404;
  const turns = transcript.data?.turns ?? [];
  const exchanges = isGone ? [] : exchangesOf(conversationId, turns, live);
  const named = turns.find(({ id }) => id === parameters.get("turn"))?.first_turn_id;
  return {
    transcript,
    isGone,
    exchanges,
    current: exchanges.find(({ firstId }) => firstId === named) ?? exchanges.at(-1),
    open: ({ firstId }: Exchange) => setParameters({ turn: firstId }, { replace: true }),
  };
}
