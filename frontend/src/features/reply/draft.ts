import { useMutation, useQuery, useQueryClient } from "@tanstack/react-query";
import { useEffect } from "react";
import { api, ApiError, bodyOf, type Schemas } from "@/api/client";
import { LIVE_MS } from "@/api/queries";
import { useStored } from "@/ui/stored";

type StoredDraft = Schemas["Draft"];
export type DraftChange = Schemas["ChangeBody"]["change"];
export type Draft = ReturnType<typeof useDraft>;

/** What the server does not have yet. It waits in the tab, so that a reload or an outage loses none of it. */
interface Typed {
  text: string;
  /** The stored text that it was typed over, which is the only one that it may replace. */
  over: string;
  /** The stored text has become another meanwhile, and the operator must choose. */
  overtaken?: boolean;
}

const PAUSE_MS = 500;
const CHANGED = "The draft has changed meanwhile. Look at it again, then repeat what you did.";

const parsed = (json: string | null) => JSON.parse(json ?? "null") as Typed | null;
const pathOf = (draft_id: string) => ({ path: { draft_id } });
const read = (id: string) => bodyOf(api.GET("/api/drafts/{draft_id}", { params: pathOf(id) }));

/** A read that set out before a save can come back after it. */
function newer(old: unknown, next: unknown): unknown {
  return old && (old as StoredDraft).version > (next as StoredDraft).version ? old : next;
}

/** The draft on the server, under what has been typed since. With no `id` the server could keep none. */
export function useDraft(conversationId: string, id: string | null, offered: string) {
  const queryClient = useQueryClient();
  const queryKey = ["draft", id];
  const key = `${conversationId}/draft-${id}`;
  const [json, store] = useStored(sessionStorage, key);
  const setTyped = (next: Typed | null) => store(next && JSON.stringify(next));
  const query = useQuery({
    queryKey,
    queryFn: () => read(id ?? ""),
    enabled: id !== null,
    refetchInterval: LIVE_MS,
    structuralSharing: newer,
  });

  async function withTypedSaved(current: StoredDraft): Promise<StoredDraft> {
    const typedNow = () => parsed(sessionStorage.getItem(key));
    const typed = typedNow();
    if (!typed) return current;
    if (current.text !== typed.over && current.text !== typed.text) {
      setTyped({ ...typed, overtaken: true });
      throw new Error(CHANGED);
    }
    const body = { text: typed.text, version: current.version };
    const saved = await bodyOf(api.PUT("/api/drafts/{draft_id}", { params: pathOf(current.id), body }));
    queryClient.setQueryData(queryKey, saved);
    const { text } = typedNow() ?? typed;
    setTyped(text === typed.text ? null : { text, over: saved.text });
    return saved;
  }

  const syncing = useMutation({
    async mutationFn(change: DraftChange | undefined): Promise<string> {
      if (id === null) return offered;
      const seen = queryClient.getQueryData<StoredDraft>(queryKey);
      const current = await read(id);
      queryClient.setQueryData(queryKey, current);
      const { version, text } = await withTypedSaved(current);
      if (!change) return text;
      if (seen && seen.text !== current.text) throw new Error(CHANGED);
      const body = { change, version };
      const changed = await bodyOf(api.POST("/api/drafts/{draft_id}/changes", { params: pathOf(id), body }));
      queryClient.setQueryData(queryKey, changed);
      return changed.text;
    },
    scope: { id: key },
    // The version also rises for what leaves the text alone, and the next try finds that out.
    retry: (failures, error) => failures < 2 && error instanceof ApiError && error.status === 409,
    retryDelay: 0,
    meta: { affectsOnlyItself: true },
  });
  const { mutate } = syncing;

  useEffect(() => {
    if (!json || parsed(json)?.overtaken) return;
    const timer = setTimeout(() => mutate(undefined), PAUSE_MS);
    return () => clearTimeout(timer);
  }, [json, mutate]);
  useEffect(() => () => void (sessionStorage.getItem(key) && mutate(undefined)), [key, mutate]);

  const typed = parsed(json);
  // A copy from an earlier visit has not been checked against the documents as they are now.
  const stored = query.isFetchedAfterMount ? query.data : undefined;
  const isLoading = id !== null && !query.isFetchedAfterMount;
  const storedText = stored?.text ?? (isLoading ? "" : offered);
  return {
    text: typed?.text ?? storedText,
    parts: stored?.parts ?? [],
    leftOut: stored?.left_out ?? [],
    edited: !!stored?.edited || (!!typed && typed.text !== storedText),
    isLoading,
    isSaved: !typed,
    isChanging: syncing.isPending && !!syncing.variables,
    /** The stored text, while it and the typed one have parted. */
    theirs: typed?.overtaken ? storedText : undefined,
    error: typed?.overtaken ? null : (syncing.error ?? query.error),
    setText: (text: string) => setTyped({ over: storedText, ...typed, text }),
    choose(whose: "mine" | "theirs") {
      syncing.reset();
      setTyped(whose === "mine" && typed ? { text: typed.text, over: storedText } : null);
    },
    change: (change: DraftChange) => mutate(change),
    save: () => mutate(undefined),
    /** Resolves with the server's text, once that holds everything that was typed. */
    saved: () => syncing.mutateAsync(undefined),
  };
}
