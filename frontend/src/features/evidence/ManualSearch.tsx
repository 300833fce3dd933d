import { keepPreviousData, useQuery, useQueryClient } from "@tanstack/react-query";
import { SearchX, TextSearch } from "lucide-react";
import { useRef, type Ref } from "react";
import { api, bodyOf } from "@/api/client";
import { EmptyState } from "@/ui/EmptyState";
import { SearchBox } from "@/ui/fields";
import { useHotkey } from "@/ui/hotkeys";
import { Loaded } from "@/ui/Loaded";
import { Spinner } from "@/ui/Loading";
import { useSettled } from "@/ui/useSettled";
import { ExcerptCard, useSelection, type ExcerptActions } from "./ExcerptCard";
import { passageExcerpt, type Excerpt } from "./excerpts";

interface Props {
  query: string;
  onQuery: (query: string) => void;
  inputRef?: Ref<HTMLInputElement>;
  autoFocus?: boolean;
  actions: ExcerptActions;
  /** Takes the best passage, when U was pressed before the search had returned. */
  onUseEarly?: (excerpt: Excerpt) => void;
}

const searchFor = (query: string) => ({
  queryKey: ["search", query],
  queryFn: () => bodyOf(api.POST("/api/search", { body: { query } })),
  // A search runs the models, so it is repeated only when it is opened again.
  staleTime: "static" as const,
  gcTime: 0,
});

export function ManualSearch({ query, onQuery, inputRef, autoFocus, actions, onUseEarly }: Props) {
  const queryClient = useQueryClient();
  const settled = useSettled(query.trim());
  const list = useRef<HTMLDivElement>(null);
  const found = useQuery({ ...searchFor(settled), enabled: settled !== "", placeholderData: keepPreviousData });
  const excerpts = found.data?.results.map((passage) => passageExcerpt(passage, settled)) ?? [];
  const isBehind = query.trim() !== settled || found.isFetching;
  // The cards of the last search stay in sight meanwhile, and no key may act on them.
  const selection = useSelection(isBehind ? [] : excerpts);

  async function takeTheBestWhenItComes() {
    const [best] = (await queryClient.fetchQuery(searchFor(query.trim())).catch(() => undefined))?.results ?? [];
    if (best) onUseEarly?.(passageExcerpt(best, query.trim()));
  }
  useHotkey("U", isBehind && onUseEarly ? () => void takeTheBestWhenItComes() : undefined);

  return (
    <>
      <form
        role="search"
        className="row"
        onSubmit={(event) => {
          event.preventDefault();
          list.current?.focus();
        }}
      >
        <SearchBox
          label="Search the documents"
          className="grow"
          value={query}
          onChange={onQuery}
          ref={inputRef}
          autoFocus={autoFocus}
        />
        {isBehind && <Spinner />}
      </form>
      <div className="stack" ref={list} tabIndex={-1} aria-busy={isBehind}>
        {settled === "" ? (
          <EmptyState icon={TextSearch} title="Find a passage by hand">
            Type a few words. The closest passages come first, with no verdict.
          </EmptyState>
        ) : (
          <Loaded query={found}>
            {() =>
              excerpts.length === 0 ? (
                <EmptyState icon={SearchX} title="No passage found">
                  Try other words, or check under Documents that the article is loaded.
                </EmptyState>
              ) : (
                excerpts.map((excerpt) => (
                  <ExcerptCard key={excerpt.key} excerpt={excerpt} selection={selection} actions={actions} />
                ))
              )
            }
          </Loaded>
        )}
      </div>
    </>
  );
}
