import { useQuery } from "@tanstack/react-query";
import { api, bodyOf, type Schemas } from "./client";
import { SESSION_KEY } from "./queries";
import { currentWorkspace, settleIn } from "./workspace";

export type Role = Schemas["Role"];

const RISING: Role[] = ["viewer", "operator", "admin"];

export function useSession() {
  return useQuery({ queryKey: SESSION_KEY, queryFn: () => bodyOf(api.GET("/api/session")), staleTime: 60_000 });
}

/** Those in which the signed-in person has a role. */
export function useWorkspaces() {
  return useQuery({
    queryKey: ["workspaces"],
    async queryFn() {
      const own = await bodyOf(api.GET("/api/workspaces"));
      settleIn(own.items[0]?.id);
      return own;
    },
    enabled: !!useSession().data?.caller,
    staleTime: 60_000,
  });
}

/** Undefined for someone with one workspace, who is shown nothing of the idea. */
export function useSeveralWorkspaces() {
  const all = useWorkspaces().data?.items ?? [];
  const current = all.find(({ id }) => id === currentWorkspace());
  return current && all.length > 1 ? { all, current } : undefined;
}

export function holds(caller: Schemas["Caller"] | null | undefined, role: Role): boolean {
  return !!caller && RISING.indexOf(caller.role) >= RISING.indexOf(role);
}

/** Only decides what is shown. The server decides what is allowed. */
export function useCan(role: Role): boolean {
  return holds(useSession().data?.caller, role);
}
