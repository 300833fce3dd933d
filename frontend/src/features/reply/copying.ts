import { useMutation } from "@tanstack/react-query";
import { api } from "@/api/client";
import { useCopy } from "@/ui/clipboard";
import { useHotkey } from "@/ui/hotkeys";
import type { Draft } from "./draft";

export type Copying = ReturnType<typeof useCopyReply>;

/** Copies the draft as it is shown, and records that for the day's figures. */
export function useCopyReply(draft: Draft, turnId: string | null | undefined) {
  const keep = useMutation({
    mutationFn: ({ turn_id, text }: { turn_id: string; text: string }) =>
      api.PUT("/api/turns/{turn_id}/reply", { params: { path: { turn_id } }, body: { text, edited: draft.edited } }),
  });
  const copying = useCopy((text) => turnId && keep.mutate({ turn_id: turnId, text }));
  const isBlocked = draft.parts.some(({ kind }) => kind === "likely");

  function copy() {
    if (!isBlocked) copying.mutate(draft.isLoading || draft.isChanging ? draft.saved() : draft.text);
  }
  useHotkey("C", copy);
  return { copy, isBlocked, isCopied: copying.isSuccess, error: copying.error ?? keep.error };
}
