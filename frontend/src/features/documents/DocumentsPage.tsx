import { useMutation } from "@tanstack/react-query";
import { Upload } from "lucide-react";
import { useRef, useState } from "react";
import { api, bodyOf } from "@/api/client";
import { useCan } from "@/api/session";
import { Button } from "@/ui/Button";
import { DropZone } from "@/ui/DropZone";
import { Checkbox, Segmented } from "@/ui/fields";
import { FileButton } from "@/ui/FileButton";
import { ErrorNotice, Notice } from "@/ui/Notice";
import { Page } from "@/ui/Page";
import { usePreference } from "@/ui/stored";
import { DocumentList } from "./DocumentList";
import { IngestReport } from "./IngestReport";
import { Jobs } from "./Jobs";
import { SourceList } from "./SourceList";
import { removeSource, useSources } from "./sources";
import type { OnReplace } from "./UploadActions";
import { droppedFiles, replace, upload, type FileReport } from "./uploading";

const VIEWS = { documents: "Documents", sources: "Sources" };

export function DocumentsPage() {
  const canChange = useCan("admin");
  const [view, setView] = useState<keyof typeof VIEWS>("documents");
  const [internal, setInternal] = useState(false);
  const [report, setReport] = useState<FileReport[]>();
  const [filesLeft, setFilesLeft] = useState(0);
  const cancelling = useRef<AbortController>(null);

  function sendingOptions() {
    cancelling.current = new AbortController();
    return { internal, signal: cancelling.current.signal, onProgress: setFilesLeft };
  }
  const uploading = useMutation({
    mutationFn: (files: File[]) => upload(files, sendingOptions()),
    onSuccess: setReport,
  });
  const replacing = useMutation({
    mutationFn: ([document, file]: Parameters<OnReplace>) => replace(document, file, sendingOptions()),
    onSuccess: setReport,
  });
  const dropping = useMutation({ mutationFn: (files: Promise<File[]>) => files.then(uploading.mutate) });
  const syncing = useMutation({
    mutationFn: (source_id: string) =>
      bodyOf(api.POST("/api/sources/{source_id}/sync", { params: { path: { source_id } } })),
    onSuccess: ({ files }) => setReport(files),
  });

  const viewSwitch = <Segmented label="View" value={view} options={VIEWS} onChange={setView} />;
  const actions = canChange && (
    <>
      <Checkbox checked={internal} onChange={setInternal}>
        Add as internal
      </Checkbox>
      <FileButton variant="primary" icon={Upload} multiple onFiles={uploading.mutate}>
        Add files
      </FileButton>
    </>
  );
  const lede = canChange
    ? "Drop files or folders anywhere here: PDF, scans, Word, slides, sheets, HTML, e-mail, Markdown or a zip. The same name replaces."
    : "Everything that answers can come from. An admin can add to it.";

  return (
    <Page title="Documents" lede={lede} actions={actions}>
      {canChange && (
        <DropZone onDrop={(dropped) => dropping.mutate(droppedFiles(dropped))}>
          {internal ? "Drop to add as internal documents" : "Drop to add to the documents"}
        </DropZone>
      )}
      <Jobs
        sending={uploading.isPending || replacing.isPending ? filesLeft : 0}
        onCancel={() => cancelling.current?.abort()}
      />
      <ErrorNotice error={dropping.error ?? replacing.error ?? syncing.error} />
      {canChange && <SamplesOffer />}
      {report && <IngestReport files={report} onDismiss={() => setReport(undefined)} />}
      {view === "documents" ? (
        <DocumentList onReplace={(...change) => replacing.mutate(change)}>{viewSwitch}</DocumentList>
      ) : (
        <>
          {viewSwitch}
          <SourceList syncing={syncing.isPending ? syncing.variables : undefined} onSync={syncing.mutate} />
        </>
      )}
    </Page>
  );
}

/** Once a team has documents of its own, the fictional ones could answer real customers. */
function SamplesOffer() {
  const sources = useSources().data ?? [];
  const [kept, setKept] = usePreference("keep-samples", false);
  const removing = useMutation({ mutationFn: removeSource });
  const samples = sources.find(({ kind }) => kind === "samples");
  const hasOwn = sources.some((source) => source !== samples && source.documents > 0);
  if (!samples || !hasOwn || kept) return null;

  const choices = (
    <>
      <Button small busy={removing.isPending} onClick={() => removing.mutate(samples.id)}>
        Remove the samples
      </Button>
      <Button small variant="quiet" onClick={() => setKept(true)}>
        Keep them
      </Button>
    </>
  );
  return (
    <>
      <Notice tone="caution" action={choices}>
        You have documents of your own now. The fictional samples can still answer questions, until you remove them.
      </Notice>
      <ErrorNotice error={removing.error} />
    </>
  );
}
