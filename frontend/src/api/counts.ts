import { useQuery } from "@tanstack/react-query";
import { api, bodyOf } from "./client";
import { LIVE_MS } from "./queries";
import { useCan, useSession } from "./session";

export type Whose = "mine and unassigned" | "mine" | "unassigned" | "everyone";

/** The server's filter for those tickets. */
export function useHolders(whose: Whose): { assignee?: string; unassigned: boolean } {
  const name = useSession().data?.caller?.name;
  return { assignee: whose.startsWith("mine") ? name : undefined, unassigned: whose.endsWith("unassigned") };
}

/** How many tickets, hand-offs and approvals wait. A viewer gets none. */
export function useCounts(whose: Whose = "mine and unassigned") {
  const query = useHolders(whose);
  return useQuery({
    queryKey: ["counts", query],
    queryFn: () => bodyOf(api.GET("/api/counts", { params: { query } })),
    enabled: useCan("operator"),
    refetchInterval: LIVE_MS,
  });
}

/** The server stops counting tickets at a hundred. */
export const amount = (counted: number) => (counted > 99 ? "99+" : String(counted));
