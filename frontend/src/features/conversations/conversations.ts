import { useQuery } from "@tanstack/react-query";
import { api, bodyOf, type Schemas } from "@/api/client";
import { LIVE_MS, usePages } from "@/api/queries";

export function useConversations(q: string, limit: number) {
  return usePages(["conversations", q, limit], (cursor) =>
    api.GET("/api/conversations", { params: { query: { q, limit, cursor } } }),
  );
}

function awaitsDecision({ answer }: Schemas["AnsweredTurn"]): boolean {
  return answer.proposals.some(({ status }) => status === "pending" || status === "running");
}

export function useTranscript(conversation_id: string) {
  return useQuery({
    queryKey: ["conversation", conversation_id],
    queryFn: () => bodyOf(api.GET("/api/conversations/{conversation_id}", { params: { path: { conversation_id } } })),
    // Someone else may decide a proposal, and a viewer can read that nowhere else.
    refetchInterval: ({ state }) => state.data?.turns.some(awaitsDecision) && LIVE_MS,
  });
}
