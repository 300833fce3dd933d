import { useMutation } from "@tanstack/react-query";
import { useEffect } from "react";
import { api, type Schemas } from "@/api/client";

export const SHORTEST_PASSWORD = 8;

export const signIn = (body: Schemas["SignInBody"]) => api.POST("/api/session", { body });

export function goToProvider() {
  location.assign(`/sign-in/start?${new URLSearchParams({ page: location.pathname + location.search })}`);
}

const OWNER_KEY = "signed-in-as";

/** A session can end without signing out. If someone else then signs in, the tab forgets all and loads anew. */
export function useAnotherPerson(session: Schemas["Session"] | undefined): boolean {
  const person = session?.accounts_exist && session.caller ? `${session.caller.name} ${session.since}` : undefined;
  const isAnother = !!person && (sessionStorage.getItem(OWNER_KEY) ?? person) !== person;
  useEffect(() => {
    if (isAnother) {
      // Not before the page has gone, or it could show what it still holds.
      addEventListener("pagehide", () => sessionStorage.clear());
      location.reload();
    } else if (person) sessionStorage.setItem(OWNER_KEY, person);
  }, [person, isAnother]);
  return isAnother;
}

/** Reloads the page, so that the next person at this browser finds nothing of this one's work. */
export function useSignOut() {
  return useMutation({
    mutationFn: () => api.DELETE("/api/session"),
    onSuccess() {
      sessionStorage.clear();
      location.assign("/");
    },
  });
}
