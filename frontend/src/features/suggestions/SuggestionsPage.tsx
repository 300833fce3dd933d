import { useMutation, useQuery } from "@tanstack/react-query";
import { Lightbulb, Plug, Upload } from "lucide-react";
import { useState } from "react";
import { api, bodyOf, formOf, type Schemas } from "@/api/client";
import { usePages } from "@/api/queries";
import { useCan } from "@/api/session";
import { Badge } from "@/ui/Badge";
import { Button } from "@/ui/Button";
import { ConfirmButton } from "@/ui/ConfirmButton";
import { DropZone } from "@/ui/DropZone";
import { EmptyState } from "@/ui/EmptyState";
import { EXPORT_SUFFIXES, ExportFaults, type ColumnChoice } from "@/ui/ExportFaults";
import { Segmented } from "@/ui/fields";
import { FileButton } from "@/ui/FileButton";
import { count } from "@/ui/format";
import { Paged } from "@/ui/Loaded";
import { Loading } from "@/ui/Loading";
import { ErrorNotice, Notice } from "@/ui/Notice";
import { Page } from "@/ui/Page";
import { Review } from "@/ui/Review";
import { SuggestionCard } from "./SuggestionCard";

type Status = Schemas["Suggestion"]["status"];
type Importing = { files: File[]; choice?: ColumnChoice } | { channel: string };

const POLL_MS = 3000;
const LISTS: Record<Status, string> = { waiting: "Waiting", answered: "Already answered", dismissed: "Dismissed" };

function importHistory(from: Importing) {
  return "channel" in from
    ? bodyOf(api.POST("/api/channels/{name}/import", { params: { path: { name: from.channel } } }))
    : bodyOf(api.POST("/api/suggestions/import", { params: { query: from.choice }, ...formOf(from.files) }));
}

export function SuggestionsPage() {
  const isAdmin = useCan("admin");
  const [status, setStatus] = useState<Status>("waiting");
  const [decided, setDecided] = useState<string[]>([]);
  const importing = useMutation({ mutationFn: importHistory });
  const suggestions = usePages(
    ["suggestions", status],
    (cursor) => api.GET("/api/suggestions", { params: { query: { status, cursor } } }),
    POLL_MS,
  );
  const { totals, pending = 0 } = suggestions.data?.pages[0] ?? {};
  const lists = Object.entries(LISTS).map(([list, name]) => [list, `${name} · ${totals?.[list] ?? 0}`]);
  const importFiles = (files: File[]) => importing.mutate({ files });
  const sent = importing.variables && "files" in importing.variables ? importing.variables.files : [];

  return (
    <Page
      title="Suggestions"
      lede="Answers that your team has already given. None is used until you accept it."
      actions={
        <>
          {isAdmin && <ChannelImports onImport={(channel) => importing.mutate({ channel })} />}
          <FileButton icon={Upload} multiple accept={EXPORT_SUFFIXES} busy={importing.isPending} onFiles={importFiles}>
            Import tickets or macros
          </FileButton>
        </>
      }
    >
      <DropZone onDrop={({ files }) => importFiles([...files])}>Drop an export to import it</DropZone>
      <ErrorNotice error={importing.error} />
      {importing.data?.files.map((file, index) => (
        <section key={index} className="stack" aria-label={`Import of ${file.name}`}>
          {!file.problem && <Notice tone="good">{described(file)}</Notice>}
          <ExportFaults
            file={file}
            onChoose={(choice) => importing.mutate({ files: sent.slice(index, index + 1), choice })}
          />
        </section>
      ))}
      <div className="row wrap">
        <Segmented
          label="List"
          value={status}
          options={Object.fromEntries(lists) as typeof LISTS}
          onChange={(list) => {
            setStatus(list);
            setDecided([]);
          }}
        />
        {pending > 0 && <Loading>{`Reading ${pending.toLocaleString("en")} more…`}</Loading>}
        {isAdmin && (
          <span className="push">
            <ConfirmButton worded verb="Delete" subject="all suggestions" act={() => api.DELETE("/api/suggestions")}>
              Every suggestion and every imported ticket is deleted. The answers that you accepted stay.
            </ConfirmButton>
          </span>
        )}
      </div>
      <Paged
        query={suggestions}
        empty={
          <EmptyState icon={Lightbulb} title="Nothing to review">
            Drop solved tickets or macros here, as CSV, XLSX, JSON or mbox. Replies that operators write appear by
            themselves.
          </EmptyState>
        }
      >
        {(items) => (
          <Review
            key={status}
            label="Suggestions"
            items={items.filter((item) => item.status === status && !decided.includes(item.id))}
            idOf={({ id }) => id}
            row={({ question, count, conflict }) => (
              <>
                <strong>{count}×</strong>
                <span className="grow truncate">{question}</span>
                {conflict && <Badge tone="caution">Conflict</Badge>}
              </>
            )}
          >
            {(suggestion) => (
              <SuggestionCard
                key={suggestion.id}
                suggestion={suggestion}
                onDecided={() => setDecided((ids) => [...ids, suggestion.id])}
              />
            )}
          </Review>
        )}
      </Paged>
    </Page>
  );
}

function ChannelImports({ onImport }: { onImport: (channel: string) => void }) {
  const channels = useQuery({ queryKey: ["channels"], queryFn: () => bodyOf(api.GET("/api/channels")) });
  return channels.data?.items.map(({ name }) => (
    <Button key={name} icon={Plug} onClick={() => onImport(name)}>
      Import the last year of {name}
    </Button>
  ));
}

function described({ name, tickets, macros, known, unanswered }: Schemas["ImportedFile"]): string {
  const taken = [tickets > 0 && count(tickets, "ticket"), macros > 0 && count(macros, "macro")].filter(Boolean);
  return [
    `${name}: ${taken.join(" and ") || "nothing"} imported.`,
    known > 0 && `Imported before: ${known}.`,
    unanswered > 0 && `Not solved, or without a reply: ${unanswered}.`,
  ]
    .filter(Boolean)
    .join(" ");
}
