import { useMutation, useQuery } from "@tanstack/react-query";
import { api, bodyOf, type Schemas } from "@/api/client";
import { useCan } from "@/api/session";
import { Button } from "@/ui/Button";
import { percent } from "@/ui/format";
import { ErrorNotice, Notice } from "@/ui/Notice";
import { Time } from "@/ui/Time";

const shareOf = ({ count, total }: Schemas["Estimate"]) => percent(count / total);

function useApplied() {
  return useQuery({ queryKey: ["threshold"], queryFn: () => bodyOf(api.GET("/api/threshold")) }).data?.applied;
}

function AdminAction({ act, children }: { act: () => Promise<unknown>; children: string }) {
  const acting = useMutation({ mutationFn: act });
  if (!useCan("admin")) return <span className="fine">An admin can change it.</span>;
  return (
    <>
      <ErrorNotice error={acting.error} />
      <Button small busy={acting.isPending} onClick={() => acting.mutate()}>
        {children}
      </Button>
    </>
  );
}

export function ThresholdInForce() {
  const applied = useApplied();
  if (!applied) return null;
  return (
    <Notice action={<AdminAction act={() => api.DELETE("/api/threshold")}>Revert</AdminAction>}>
      A trial’s threshold of {applied.value.toFixed(2)} is in force. {applied.applied_by} applied it{" "}
      <Time at={applied.applied_at} />.
    </Notice>
  );
}

export function SupportedThreshold({ report }: { report: Schemas["TrialReport"] }) {
  const { supported, gate, trial, drafted } = report;
  const applied = useApplied();
  if (!supported || !gate || supported.threshold === applied?.value) return null;
  if (supported.threshold === gate.threshold) {
    return <Notice tone="good">The ratings support the threshold that this trial ran with.</Notice>;
  }
  const apply = () => api.PUT("/api/threshold", { body: { trial_id: trial.id } });
  return (
    <Notice tone="accent" action={<AdminAction act={apply}>Apply this threshold</AdminAction>}>
      The ratings support a threshold of {supported.threshold.toFixed(2)}, where this trial ran with{" "}
      {gate.threshold.toFixed(2)}. It would draft {shareOf(supported.drafted)} of these tickets, instead of{" "}
      {shareOf(drafted)}.
    </Notice>
  );
}
