import { useMutation, useQuery, useQueryClient } from "@tanstack/react-query";
import { Check, RotateCw, TextCursorInput, Wrench, X } from "lucide-react";
import { useRef } from "react";
import { api, bodyOf, type Schemas } from "@/api/client";
import { useCan } from "@/api/session";
import { Badge } from "@/ui/Badge";
import { Button, IconButton } from "@/ui/Button";
import { CopyButton } from "@/ui/CopyButton";
import { count } from "@/ui/format";
import { useHotkey } from "@/ui/hotkeys";
import { Json } from "@/ui/Json";
import { ErrorNotice, Notice } from "@/ui/Notice";
import { Facts } from "@/ui/Table";
import { Time } from "@/ui/Time";
import type { Tone } from "@/ui/tone";

type Proposal = Schemas["Proposal"];

const STATUSES: Record<Proposal["status"], [string, Tone]> = {
  pending: ["Needs approval", "accent"],
  approved: ["Approved, waits for its channel", "accent"],
  stale: ["Overtaken by a new message", "neutral"],
  running: ["Running", "accent"],
  executed: ["Approved and run", "good"],
  rehearsed: ["Rehearsed", "good"],
  rejected: ["Rejected", "neutral"],
  expired: ["Expired", "neutral"],
  failed: ["Failed", "bad"],
  unknown: ["Outcome unknown", "caution"],
};

const POLL_MS: Partial<Record<Proposal["status"], number>> = { pending: 15_000, running: 1_000 };

const MOST_VALUES_UNFOLDED = 8;

interface Props {
  /** It may come from a stored answer, so an operator's card reads its present state. */
  proposal: Proposal;
  /** Puts a value of the result into the reply, where there is one. */
  onUseValue?: (value: string) => void;
  hasHotkey?: boolean;
}

export function ProposalCard({ proposal: given, onUseValue, hasHotkey }: Props) {
  const canDecide = useCan("operator");
  const queryClient = useQueryClient();
  const queryKey = ["proposal", given.id];

  const { data: proposal = given } = useQuery({
    queryKey,
    queryFn: () =>
      bodyOf(api.GET("/api/tools/proposals/{proposal_id}", { params: { path: { proposal_id: given.id } } })),
    gcTime: 0,
    enabled: canDecide,
    refetchInterval: ({ state }) => state.data && POLL_MS[state.data.status],
  });
  const decide = useMutation({
    mutationFn: (approved: boolean) =>
      bodyOf(api.POST("/api/tools/execute", { body: { proposal_id: proposal.id, approved } })),
    onSuccess: (execution) => queryClient.setQueryData(queryKey, execution.proposal),
  });
  const proposeAgain = useMutation({
    mutationFn: () =>
      bodyOf(api.POST("/api/tools/proposals/{proposal_id}/renew", { params: { path: { proposal_id: given.id } } })),
    onSuccess: (renewed) => queryClient.setQueryData(queryKey, renewed),
  });

  const hotkey = hasHotkey && canDecide ? "P" : undefined;
  const card = useRef<HTMLElement>(null);
  useHotkey(hotkey, () => {
    // Nobody should approve what is out of sight, so the first press only shows it.
    if (card.current && scrolledIntoView(card.current)) return;
    if (proposal.status === "pending" && !decide.isPending) decide.mutate(true);
    if (proposal.status === "expired") proposeAgain.mutate();
  });

  const [status, tone] = STATUSES[proposal.status];
  return (
    <article ref={card} className="card stack" aria-label={`Proposal: ${proposal.tool_name}`}>
      <div className="stack-tight">
        <div className="row wrap">
          <Wrench className="soft" />
          <strong className="grow">
            <code>{proposal.tool_name}</code>
          </strong>
          <Badge tone={tone}>{status}</Badge>
        </div>
        <p className="soft">{proposal.reason}</p>
      </div>
      <Json value={proposal.arguments} />
      {proposal.request && <ExactRequest request={proposal.request} />}
      <Result proposal={proposal} onUseValue={onUseValue} />
      <ErrorNotice error={decide.error ?? proposeAgain.error} />
      <div className="row wrap">
        {canDecide && proposal.status === "pending" && (
          <>
            <Button
              small
              variant="primary"
              icon={Check}
              hotkey={hotkey}
              busy={decide.isPending}
              onClick={() => decide.mutate(true)}
            >
              Approve
            </Button>
            <Button small icon={X} disabled={decide.isPending} onClick={() => decide.mutate(false)}>
              Reject
            </Button>
          </>
        )}
        {canDecide && proposal.status === "expired" && (
          <Button
            small
            icon={RotateCw}
            hotkey={hotkey}
            busy={proposeAgain.isPending}
            onClick={() => proposeAgain.mutate()}
          >
            Propose again
          </Button>
        )}
        <span className="fine">
          {!canDecide && proposal.status === "pending" && "Only an operator can approve it. "}
          {proposal.decided_by ? `Decided by ${proposal.decided_by}` : <Expiry proposal={proposal} />}
        </span>
      </div>
    </article>
  );
}

function scrolledIntoView(element: Element): boolean {
  const before = element.getBoundingClientRect().top;
  element.scrollIntoView({ block: "nearest", behavior: "instant" });
  return Math.abs(element.getBoundingClientRect().top - before) > 1;
}

function Expiry({ proposal }: { proposal: Proposal }) {
  return (
    <>
      {proposal.status === "pending" ? "Expires" : "Expired"} <Time at={proposal.expires_at} />
    </>
  );
}

function ExactRequest({ request }: { request: Schemas["OutgoingRequest"] }) {
  const headers = Object.entries(request.headers).map(([name, value]) => `${name}: ${value}`);
  const head = [`${request.method} ${request.url}`, ...headers].join("\n");
  return (
    <div className="stack-tight">
      <p className="eyebrow">The exact request, with secrets masked</p>
      <pre>{request.body ? `${head}\n\n${request.body}` : head}</pre>
      {request.rehearsal && <Notice>A rehearsal: approving records this request and sends nothing.</Notice>}
    </div>
  );
}

function Result({ proposal, onUseValue }: Props) {
  const summary = proposal.result?.summary;
  const values = Object.entries(proposal.values);
  // A service's summary is only its status line.
  const copied = proposal.request ? values.map(([name, value]) => `${name}: ${value}`).join("\n") : summary;
  const withActions = ([name, value]: [string, string]) => (
    <div className="row">
      <span className="as-typed grow">{value}</span>
      {onUseValue && (
        <IconButton label={`Put ${name} in the reply`} icon={TextCursorInput} onClick={() => onUseValue(value)} />
      )}
    </div>
  );
  return (
    <>
      {proposal.status === "unknown" && (
        <Notice tone="caution">It may have taken effect, and is never retried. Check in the service itself.</Notice>
      )}
      {typeof summary === "string" && (
        <Notice
          tone={proposal.status === "failed" ? "bad" : "accent"}
          action={typeof copied === "string" && copied && <CopyButton text={copied}>Copy</CopyButton>}
        >
          <p className="as-typed">{summary}</p>
        </Notice>
      )}
      {values.length > 0 && (
        <details open={!!proposal.request && values.length <= MOST_VALUES_UNFOLDED}>
          <summary>{count(values.length, "value")} in the result</summary>
          <Facts of={Object.fromEntries(values.map((entry) => [entry[0], withActions(entry)]))} />
        </details>
      )}
    </>
  );
}
