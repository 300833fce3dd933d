import { useMutation } from "@tanstack/react-query";
import { api, type Schemas } from "@/api/client";

export const SHORTEST_PASSWORD = 8;

export const signIn = (body: Schemas["SignInBody"]) => api.POST("/api/session", { body });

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
