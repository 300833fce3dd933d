import { keepPreviousData, useQuery } from "@tanstack/react-query";
import { SearchX, TextSearch } from "lucide-react";
import { useRef, type Ref } from "react";
import { api, bodyOf } from "@/api/client";
import { EmptyState } from "@/ui/EmptyState";
import { SearchBox } from "@/ui/fields";
import { Loaded } from "@/ui/Loaded";
import { Spinner } from "@/ui/Loading";
import { useSettled } from "@/ui/useSettled";
import { ExcerptCard, useSelection, type ExcerptActions } from "./ExcerptCard";
import { passageExcerpt } from "./excerpts";

interface Props {
  query: string;
  onQuery: (query: string) => void;
  /** The request that a passage is wanted for. Without one, it is the query. */
  request?: string;
  inputRef?: Ref<HTMLInputElement>;
  autoFocus?: boolean;
  actions: ExcerptActions;
}

export function ManualSearch({ query, onQuery, request, inputRef, autoFocus, actions }: Props) {
  const settled = useSettled(query.trim());
  const list = useRef<HTMLDivElement>(null);
  const found = useQuery({
    queryKey: ["search", settled],
    queryFn: ({ signal }) => bodyOf(api.POST("/api/search", { body: { query: settled }, signal })),
    enabled: settled !== "",
    placeholderData: keepPreviousData,
    // A search runs the models, so it is repeated only when it is opened again.
    staleTime: "static",
    gcTime: 0,
  });
  const excerpts = found.data?.results.map((passage) => passageExcerpt(passage, request ?? settled)) ?? [];
  const isBehind = query.trim() !== settled || found.isFetching;
  const selection = useSelection(excerpts);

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
