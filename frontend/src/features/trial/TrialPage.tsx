import { useMutation, useQuery } from "@tanstack/react-query";
import { FlaskConical, Upload } from "lucide-react";
import { useSearchParams } from "react-router";
import { api, bodyOf, formOf, type Schemas } from "@/api/client";
import { DropZone } from "@/ui/DropZone";
import { EmptyState } from "@/ui/EmptyState";
import { EXPORT_SUFFIXES, ExportFaults, type ColumnChoice } from "@/ui/ExportFaults";
import { Select } from "@/ui/fields";
import { FileButton } from "@/ui/FileButton";
import { Loaded } from "@/ui/Loaded";
import { ErrorNotice } from "@/ui/Notice";
import { Page } from "@/ui/Page";
import { ThresholdInForce } from "./Threshold";
import { TrialView } from "./TrialView";

const labelOf = ({ name, created_at }: Schemas["Trial"]) =>
  `${name}, ${new Date(created_at).toLocaleString(undefined, { dateStyle: "medium", timeStyle: "short" })}`;

export function TrialPage() {
  const [parameters, setParameters] = useSearchParams();
  const open = (trial: string) => setParameters({ trial });
  const trials = useQuery({ queryKey: ["trials"], queryFn: () => bodyOf(api.GET("/api/trials")) });
  const starting = useMutation({
    mutationFn: ({ files, choice }: { files: File[]; choice?: ColumnChoice }) =>
      bodyOf(api.POST("/api/trials", { params: { query: choice }, ...formOf(files) })),
    onSuccess: ({ trial }) => trial && open(trial.id),
  });
  const start = (files: File[]) => starting.mutate({ files });
  const items = trials.data?.items ?? [];
  const current = items.find(({ id }) => id === parameters.get("trial")) ?? items[0];

  return (
    <Page
      title="Trial"
      lede="What would have been drafted for past tickets, beside what was really sent. Nothing is sent or counted."
      actions={
        <>
          {current && items.length > 1 && (
            <Select
              label="Which trial"
              value={current.id}
              options={Object.fromEntries(items.map((trial) => [trial.id, labelOf(trial)]))}
              onChange={open}
            />
          )}
          <FileButton icon={Upload} multiple accept={EXPORT_SUFFIXES} busy={starting.isPending} onFiles={start}>
            New trial
          </FileButton>
        </>
      }
    >
      <DropZone onDrop={({ files }) => start([...files])}>Drop an export to start a trial</DropZone>
      <ErrorNotice error={starting.error} />
      {starting.data?.files.map((file, index) => (
        <ExportFaults
          key={index}
          file={file}
          onChoose={(choice) => starting.mutate({ files: starting.variables.files.slice(index, index + 1), choice })}
        />
      ))}
      <ThresholdInForce />
      <Loaded query={trials}>
        {() =>
          current ? (
            <TrialView key={current.id} trialId={current.id} onStarted={open} />
          ) : (
            <EmptyState icon={FlaskConical} title="No trial yet">
              Drop past tickets here, as CSV, XLSX, JSON or mbox. Up to 300 of them are drawn at random.
            </EmptyState>
          )
        }
      </Loaded>
    </Page>
  );
}
