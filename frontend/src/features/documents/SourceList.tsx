import { useMutation } from "@tanstack/react-query";
import { RefreshCw } from "lucide-react";
import { api } from "@/api/client";
import { useCan } from "@/api/session";
import { Badge } from "@/ui/Badge";
import { Button } from "@/ui/Button";
import { ConfirmButton } from "@/ui/ConfirmButton";
import { Checkbox } from "@/ui/fields";
import { count } from "@/ui/format";
import { Loaded } from "@/ui/Loaded";
import { ErrorNotice } from "@/ui/Notice";
import { InternalBadge } from "@/ui/sources";
import { Table } from "@/ui/Table";
import { Time } from "@/ui/Time";
import { NoDocuments } from "./NoDocuments";
import { nameOf, removeSource, useSources, type Source } from "./sources";

const COLUMNS = [
  { name: "Source" },
  { name: "Documents", width: "12rem" },
  { name: "Audience", width: "8rem" },
  { name: "Last synced", width: "9rem" },
  { name: "Actions", width: "8rem", unlabelled: true },
];

interface Props {
  /** The id of the source that is being synced. */
  syncing: string | undefined;
  onSync: (sourceId: string) => void;
}

export function SourceList({ syncing, onSync }: Props) {
  const canChange = useCan("admin");
  const sources = useSources();
  const marking = useMutation({
    mutationFn: ({ id, internal }: Source) =>
      api.PATCH("/api/sources/{source_id}", { params: { path: { source_id: id } }, body: { internal } }),
  });

  function audienceOf(source: Source) {
    const canMark = canChange && (source.kind === "folder" || source.kind === "site");
    if (!canMark) return source.internal ? <InternalBadge /> : "Customers";
    return (
      <Checkbox checked={source.internal} onChange={(internal) => marking.mutate({ ...source, internal })}>
        Internal
      </Checkbox>
    );
  }

  const row = (source: Source) => (
    <tr key={source.id}>
      <td>
        <strong>{nameOf(source)}</strong>
      </td>
      <td>
        {source.documents.toLocaleString("en")}{" "}
        {source.problems > 0 && <Badge tone="caution">{count(source.problems, "problem")}</Badge>}
      </td>
      <td className="soft">{audienceOf(source)}</td>
      <td className="soft">{source.synced_at && <Time at={source.synced_at} />}</td>
      <td>
        {canChange && (
          <div className="row">
            {source.kind === "folder" && (
              <Button small icon={RefreshCw} busy={syncing === source.id} onClick={() => onSync(source.id)}>
                Sync
              </Button>
            )}
            <span className="push">
              <ConfirmButton verb="Remove" subject={nameOf(source)} act={() => removeSource(source.id)}>
                This removes {count(source.documents, "document")} from the workbench. Files in a folder or on a site
                are not touched.
              </ConfirmButton>
            </span>
          </div>
        )}
      </td>
    </tr>
  );

  return (
    <>
      <ErrorNotice error={marking.error} />
      <Loaded query={sources}>
        {(items) =>
          items.length === 0 ? (
            <NoDocuments />
          ) : (
            <Table label="Sources" columns={COLUMNS}>
              {items.map(row)}
            </Table>
          )
        }
      </Loaded>
      <p className="fine">
        Folders and help centres are added from the command line: <code>grounded ingest FOLDER</code> or{" "}
        <code>grounded ingest URL</code>.
      </p>
    </>
  );
}
