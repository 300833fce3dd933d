import { useQuery } from "@tanstack/react-query";
import { api, bodyOf } from "@/api/client";
import { usePages } from "@/api/queries";

export function useConversations(q: string, limit: number) {
  return usePages(["conversations", q, limit], (cursor) =>
    api.GET("/api/conversations", { params: { query: { q, limit, cursor } } }),
  );
}

export function useTranscript(conversation_id: string) {
  return useQuery({
    queryKey: ["conversation", conversation_id],
    queryFn: () => bodyOf(api.GET("/api/conversations/{conversation_id}", { params: { path: { conversation_id } } })),
  });
}
