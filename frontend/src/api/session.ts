import { useQuery } from "@tanstack/react-query";
import { api, bodyOf, type Schemas } from "./client";
import { SESSION_KEY } from "./queries";

export type Role = Schemas["Role"];

const RISING: Role[] = ["viewer", "operator", "admin"];

export function useSession() {
  return useQuery({ queryKey: SESSION_KEY, queryFn: () => bodyOf(api.GET("/api/session")), staleTime: 60_000 });
}

export function holds(caller: Schemas["Caller"] | null | undefined, role: Role): boolean {
  return !!caller && RISING.indexOf(caller.role) >= RISING.indexOf(role);
}

/** Only decides what is shown. The server decides what is allowed. */
export function useCan(role: Role): boolean {
  return holds(useSession().data?.caller, role);
}
