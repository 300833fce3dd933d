import { useMutation, useQuery, useQueryClient } from "@tanstack/react-query";
import { useEffect } from "react";
import { api, bodyOf, type Schemas } from "@/api/client";
import { useCan } from "@/api/session";
import { Button } from "@/ui/Button";
import { count } from "@/ui/format";
import { Loading } from "@/ui/Loading";
import { Meter } from "@/ui/Meter";
import { ErrorNotice } from "@/ui/Notice";

const BUSY_POLL_MS = 1000;
const IDLE_POLL_MS = 5000;

interface Props {
  /** How many files this window is still uploading. They have no job until the server has received them. */
  sending: number;
  onCancel: () => void;
}

export function Jobs({ sending, onCancel }: Props) {
  const queryClient = useQueryClient();
  const { data: jobs = [] } = useQuery({
    queryKey: ["jobs"],
    queryFn: async () => (await bodyOf(api.GET("/api/jobs"))).items,
    refetchInterval: ({ state }) => (sending || state.data?.length ? BUSY_POLL_MS : IDLE_POLL_MS),
  });

  const filesDone = jobs.map((job) => job.progress.files_done).join();
  useEffect(() => {
    for (const name of ["documents", "sources"]) {
      void queryClient.invalidateQueries({ queryKey: [name] }, { cancelRefetch: false });
    }
  }, [filesDone, queryClient]);

  const inJobs = jobs.reduce((total, job) => total + job.progress.files_total, 0);
  return (
    <>
      {jobs.map((job) => (
        <JobCard key={job.id} job={job} onCancel={onCancel} />
      ))}
      {sending > inJobs && (
        <div className="row">
          <Loading>{`${count(sending - inJobs, "file")} still to send. Keep this tab open.`}</Loading>
          {jobs.length === 0 && (
            <Button small onClick={onCancel}>
              Cancel the rest
            </Button>
          )}
        </div>
      )}
    </>
  );
}

function progressInWords(progress: Schemas["Progress"]): string {
  const units = (["file", "page", "chunk"] as const).filter((unit) => progress[`${unit}s_total`] > 0);
  const words = units.map(
    (unit) => `${progress[`${unit}s_done`].toLocaleString("en")} of ${count(progress[`${unit}s_total`], unit)}`,
  );
  const seconds = progress.seconds_left;
  if (seconds !== null) {
    words.push(`about ${seconds < 90 ? count(seconds, "second") : count(Math.round(seconds / 60), "minute")} left`);
  }
  return words.join(" · ");
}

function JobCard({ job, onCancel }: { job: Schemas["Job"] } & Pick<Props, "onCancel">) {
  const canCancel = useCan("admin");
  const cancel = useMutation({
    mutationFn: () => api.POST("/api/jobs/{job_id}/cancel", { params: { path: { job_id: job.id } } }),
    onMutate: onCancel,
  });
  return (
    <div className="card stack-tight">
      <div className="row">
        <strong className="truncate">{job.label}</strong>
        <span className="fine truncate grow">{job.progress.filename}</span>
        {canCancel && (
          <Button small busy={job.cancelled || cancel.isPending} onClick={() => cancel.mutate()}>
            {job.cancelled ? "Cancelling" : "Cancel"}
          </Button>
        )}
      </div>
      <Meter role="progressbar" label={job.label} value={job.progress.share_done} />
      <p className="fine">{progressInWords(job.progress)}</p>
      <ErrorNotice error={cancel.error} />
    </div>
  );
}
