import { SearchX } from "lucide-react";
import { useState, type ReactNode } from "react";
import { api, type Schemas } from "@/api/client";
import { usePages } from "@/api/queries";
import { useCan } from "@/api/session";
import { Badge } from "@/ui/Badge";
import { ConfirmButton } from "@/ui/ConfirmButton";
import { DocumentLink } from "@/ui/DocumentLink";
import { EmptyState } from "@/ui/EmptyState";
import { SearchBox, Select } from "@/ui/fields";
import { count } from "@/ui/format";
import { Paged } from "@/ui/Loaded";
import { InternalBadge } from "@/ui/sources";
import { Table } from "@/ui/Table";
import { Time } from "@/ui/Time";
import { useSettled } from "@/ui/useSettled";
import { deleteDocument } from "./changes";
import styles from "./documents.module.css";
import { NoDocuments } from "./NoDocuments";
import { nameOf, useSources, type Source } from "./sources";
import { MarkButton, ReplaceButton, type OnReplace } from "./UploadActions";

const PAGE_SIZE = 100;
const STATUSES = { "": "Any status", ready: "Ready", loading: "Loading", failed: "Failed", problems: "With a problem" };
const COLUMNS = [
  { name: "Document" },
  { name: "Source", width: "12rem" },
  { name: "Status", width: "8.5rem" },
  { name: "Chunks", width: "5rem" },
  { name: "Updated", width: "8.5rem" },
  { name: "Actions", width: "7.25rem", unlabelled: true },
];

/** `children` opens the row of filters. */
export function DocumentList({ onReplace, children }: { onReplace: OnReplace; children: ReactNode }) {
  const sources = useSources().data ?? [];
  const [typed, setTyped] = useState("");
  const [sourceId, setSourceId] = useState("");
  const [status, setStatus] = useState<keyof typeof STATUSES>("");

  const query = {
    q: useSettled(typed.trim()) || undefined,
    source: sources.find(({ id }) => id === sourceId)?.id,
    ...(status === "problems" ? { problems: true } : { status: status || undefined }),
  };
  const documents = usePages(["documents", query], (cursor) =>
    api.GET("/api/documents", { params: { query: { ...query, cursor, limit: PAGE_SIZE } } }),
  );
  const total = documents.data?.pages[0]?.total;
  const sourceNames = Object.fromEntries(sources.map((source) => [source.id, nameOf(source)]));

  const empty = Object.values(query).some(Boolean) ? (
    <EmptyState icon={SearchX} title="No document matches">
      This searches titles and filenames. To look inside the documents, use Search.
    </EmptyState>
  ) : (
    <NoDocuments />
  );
  return (
    <>
      <div className="row wrap">
        {children}
        <SearchBox label="Search titles and filenames" maxLength={200} value={typed} onChange={setTyped} />
        <Select
          label="Source"
          value={sourceId}
          options={{ "": "All sources", ...sourceNames }}
          onChange={setSourceId}
        />
        <Select label="Status" value={status} options={STATUSES} onChange={setStatus} />
        <span className="fine push">{total !== undefined && count(total, "document")}</span>
      </div>
      <Paged query={documents} empty={empty}>
        {(items) => (
          <Table label="Documents" columns={COLUMNS}>
            {items.map((item) => (
              <DocumentRow
                key={item.id}
                document={item}
                source={sources.find(({ id }) => id === item.source_id)}
                onReplace={onReplace}
              />
            ))}
          </Table>
        )}
      </Paged>
    </>
  );
}

function Status({ document: { status, message } }: { document: Schemas["Document"] }) {
  if (status === "failed") return <Badge tone="bad">Failed</Badge>;
  if (status === "loading") return <Badge tone="accent">Loading</Badge>;
  return message ? <Badge tone="caution">Ready, with a note</Badge> : <Badge tone="good">Ready</Badge>;
}

interface RowProps {
  document: Schemas["Document"];
  source: Source | undefined;
  onReplace: OnReplace;
}

function DocumentRow({ document, source, onReplace }: RowProps) {
  const canChange = useCan("admin") && document.status !== "loading";
  const isUpload = source?.kind === "uploads";
  const { id: document_id, title, filename, message } = document;
  const isSynced = source?.kind === "folder" || source?.kind === "site";
  return (
    <tr>
      <td>
        <div className="row">
          <DocumentLink to={{ document_id }} className="truncate">
            {title}
          </DocumentLink>
          {document.internal && <InternalBadge />}
          {filename !== title && <span className="fine truncate grow">{filename}</span>}
        </div>
        {message && <p className="fine">{message}</p>}
      </td>
      <td className="soft truncate" title={source?.location}>
        {source && nameOf(source)}
      </td>
      <td>
        <Status document={document} />
      </td>
      <td className="soft">{document.chunks.toLocaleString("en")}</td>
      <td className="soft">
        <Time at={document.updated_at} />
      </td>
      <td>
        {canChange && (
          <div className={styles.rowActions}>
            {isUpload && <ReplaceButton document={document} onReplace={onReplace} />}
            {isUpload && document.status === "ready" && <MarkButton document={document} />}
            <ConfirmButton verb="Delete" subject={filename} act={() => deleteDocument(document_id)}>
              It will answer no more questions.{" "}
              {isSynced && "While it is still at its source, the next sync brings it back."}
            </ConfirmButton>
          </div>
        )}
      </td>
    </tr>
  );
}
