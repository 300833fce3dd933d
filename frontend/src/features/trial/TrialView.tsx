import { useMutation, useQuery } from "@tanstack/react-query";
import { Download, RotateCw } from "lucide-react";
import { useState } from "react";
import { api, bodyOf, type Schemas } from "@/api/client";
import { downloadAddress } from "@/api/workspace";
import { Button, LinkButton } from "@/ui/Button";
import { ConfirmButton } from "@/ui/ConfirmButton";
import { Segmented } from "@/ui/fields";
import { Loaded } from "@/ui/Loaded";
import { Meter } from "@/ui/Meter";
import { ErrorNotice, Notice } from "@/ui/Notice";
import { Section } from "@/ui/Page";
import { Table } from "@/ui/Table";
import { SupportedThreshold } from "./Threshold";
import styles from "./trial.module.css";
import { TrialTickets } from "./TrialTickets";

type View = "rate" | "changed" | "report";

const WHILE_RUNNING_MS = 1500;
const STATUSES: Record<Schemas["Trial"]["status"], string> = {
  running: "Running",
  done: "Done",
  cancelled: "Cancelled",
};

export function TrialView({ trialId, onStarted }: { trialId: string; onStarted: (trialId: string) => void }) {
  const params = { path: { trial_id: trialId } };
  const [view, setView] = useState<View>("rate");
  const report = useQuery({
    queryKey: ["trial", trialId],
    queryFn: () => bodyOf(api.GET("/api/trials/{trial_id}", { params })),
    refetchInterval: ({ state }) => (state.data?.trial.status === "running" ? WHILE_RUNNING_MS : false),
  });
  const cancel = useMutation({ mutationFn: () => api.POST("/api/trials/{trial_id}/cancel", { params }) });
  const again = useMutation({
    mutationFn: () => bodyOf(api.POST("/api/trials/{trial_id}/again", { params })),
    onSuccess: ({ id }) => onStarted(id),
  });

  const shown = (figures: Schemas["TrialReport"]) => {
    const { trial } = figures;
    const views = { rate: "Rate", ...(trial.earlier_id && { changed: "What changed" }), report: "Report" };
    return (
      <>
        <div className="row wrap">
          <Segmented label="View" value={view} options={views as Record<View, string>} onChange={setView} />
          {trial.status === "running" && (
            <div className={styles.progress}>
              <Meter role="progressbar" label="Tickets run" value={trial.run / trial.drawn} />
            </div>
          )}
          <span className="soft grow" role="status">
            {STATUSES[trial.status]}: {trial.run} of {trial.drawn} run, {trial.rated} rated
          </span>
          {trial.status === "running" ? (
            <Button small busy={cancel.isPending} onClick={() => cancel.mutate()}>
              Cancel
            </Button>
          ) : (
            <Button small icon={RotateCw} busy={again.isPending} onClick={() => again.mutate()}>
              Run again
            </Button>
          )}
          <LinkButton
            small
            icon={Download}
            to={downloadAddress(`/api/trials/${trialId}/report.html`)}
            reloadDocument
            download
          >
            Save the report
          </LinkButton>
          <ConfirmButton
            verb="Delete"
            subject="this trial"
            act={() => api.DELETE("/api/trials/{trial_id}", { params })}
          >
            Its tickets, drafts and ratings are deleted.
          </ConfirmButton>
        </div>
        <ErrorNotice error={cancel.error ?? again.error} />
        {trial.problem && <Notice tone="bad">The trial is held up, and will go on by itself. {trial.problem}</Notice>}
        {view === "report" ? (
          <Report report={figures} />
        ) : (
          <TrialTickets key={view} trial={trial} changed={view === "changed"} />
        )}
      </>
    );
  };
  return <Loaded query={report}>{shown}</Loaded>;
}

function Report({ report }: { report: Schemas["TrialReport"] }) {
  return (
    <div className={styles.report}>
      <h2 className="for-screen-readers">Report</h2>
      <SupportedThreshold report={report} />
      {report.sections.map(({ title, text, columns, rows }) => (
        <Section key={title} title={title}>
          <p className="soft">{text}</p>
          {rows.length > 0 && (
            <Table label={title} columns={columns.map((name) => ({ name }))}>
              {rows.map((cells, row) => (
                <tr key={row}>
                  {cells.map((cell, column) => (
                    <td key={column}>{cell}</td>
                  ))}
                </tr>
              ))}
            </Table>
          )}
        </Section>
      ))}
    </div>
  );
}
