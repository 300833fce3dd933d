import { keepPreviousData, MutationCache, QueryCache, QueryClient, useInfiniteQuery } from "@tanstack/react-query";
import { ApiError, bodyOf } from "./client";

export const SESSION_KEY = ["session"];
/** How often a page reads what colleagues and customers may change meanwhile. */
export const LIVE_MS = 5_000;

export function createQueryClient(): QueryClient {
  const client: QueryClient = new QueryClient({
    // The server is often on this machine, so being offline is no reason to hold a request back.
    defaultOptions: { queries: { retry: false, networkMode: "always" }, mutations: { networkMode: "always" } },
    queryCache: new QueryCache({
      onError(error, query) {
        const signedOut = error instanceof ApiError && error.status === 401;
        if (signedOut && query.queryKey !== SESSION_KEY) void client.invalidateQueries({ queryKey: SESSION_KEY });
      },
    }),
    // One rule in place of a list of what each change affects: whatever is on screen is read again.
    mutationCache: new MutationCache({
      onSettled(_data, _error, _variables, _context, mutation) {
        if (!mutation.meta?.affectsOnlyItself) void client.invalidateQueries();
      },
    }),
  });
  return client;
}

interface Page {
  items: unknown[];
  next_cursor: string | null;
}

/** A list that the server gives in pages. The old rows stay while those of a new filter load. */
export function usePages<Listing extends Page>(
  queryKey: unknown[],
  fetchPage: (cursor: string | undefined) => Promise<{ data?: Listing }>,
  refetchInterval?: number,
) {
  return useInfiniteQuery({
    queryKey,
    queryFn: ({ pageParam }) => bodyOf(fetchPage(pageParam)),
    initialPageParam: undefined as string | undefined,
    getNextPageParam: (page) => page.next_cursor,
    placeholderData: keepPreviousData,
    refetchInterval,
  });
}
