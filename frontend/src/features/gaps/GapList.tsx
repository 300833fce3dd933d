import { BookPlus, CircleCheck, Search } from "lucide-react";
import { useState } from "react";
import type { Schemas } from "@/api/client";
import { Badge } from "@/ui/Badge";
import { Button, LinkButton } from "@/ui/Button";
import { DocumentLink } from "@/ui/DocumentLink";
import { EmptyState } from "@/ui/EmptyState";
import { Segmented } from "@/ui/fields";
import { count } from "@/ui/format";
import { Loading } from "@/ui/Loading";
import { Conflict } from "@/ui/sources";
import { Table } from "@/ui/Table";
import { Time } from "@/ui/Time";
import type { Tone } from "@/ui/tone";

type Gap = Schemas["Gap"];
type Group = Gap["kind"] | "closed";

const GROUPS: Record<Group, [string, Tone]> = {
  not_written: ["Nothing is written", "neutral"],
  not_recognised: ["Article not recognised", "accent"],
  conflict: ["Sources disagree", "caution"],
  closed: ["Closed", "good"],
};

const COLUMNS = [
  { name: "Asked", width: "4.5rem" },
  { name: "Request" },
  { name: "Finding", width: "19rem" },
  { name: "Last asked", width: "8.5rem" },
  { name: "Actions", width: "10rem", unlabelled: true },
];

const groupOf = (gap: Gap): Group => (gap.status === "closed" ? "closed" : gap.kind);

interface Props {
  report: Schemas["GapReport"];
  onWrite: (request: string) => void;
}

export function GapList({ report, onWrite }: Props) {
  const [shown, setShown] = useState("all");
  const within = (group: string) => report.items.filter((gap) => group === "all" || groupOf(gap) === group);
  const names = [["all", "All"] as const, ...Object.entries(GROUPS).map(([group, [name]]) => [group, name] as const)];
  const options = Object.fromEntries(names.map(([group, name]) => [group, `${name} · ${within(group).length}`]));
  const gaps = within(shown);

  return (
    <>
      <div className="row wrap">
        <Segmented label="Kind of gap" value={shown} options={options} onChange={setShown} />
        {report.pending > 0 && <Loading>{`Checking ${count(report.pending, "request")}…`}</Loading>}
      </div>
      {gaps.length === 0 ? (
        <EmptyState icon={CircleCheck} title="No gaps here">
          A request that the documents do not answer appears here, and closes by itself once a document does.
        </EmptyState>
      ) : (
        <Table label="Gaps" columns={COLUMNS}>
          {gaps.map((gap) => (
            <GapRow key={gap.id} gap={gap} onWrite={onWrite} />
          ))}
        </Table>
      )}
      {report.total > report.items.length && (
        <p className="fine">
          These are the {report.items.length} most frequent of {count(report.total, "gap")}.
        </p>
      )}
    </>
  );
}

function GapRow({ gap, onWrite }: { gap: Gap } & Pick<Props, "onWrite">) {
  const group = groupOf(gap);
  const [name, tone] = GROUPS[group];
  const article = gap.closed_by ?? gap.lead;
  return (
    <tr>
      <td>
        <strong>{gap.count}×</strong>
      </td>
      <td>
        <div className="stack-tight">
          <p dir="auto">{gap.request}</p>
          {gap.status === "open" && gap.answered > 0 && (
            <p className="fine">
              {gap.answered} of the {gap.count} are answered now, but not this wording.
            </p>
          )}
          {gap.other_wordings.length > 0 && (
            <details className="fine">
              <summary>{count(gap.other_wordings.length, "other wording")}</summary>
              <p className="as-typed">{gap.other_wordings.join("\n")}</p>
            </details>
          )}
          {group === "conflict" && <Conflict quotes={gap.conflict} />}
        </div>
      </td>
      <td>
        <div className="row">
          <Badge tone={tone}>{name}</Badge>
          {article && (
            <DocumentLink to={article} className="truncate">
              {article.title}
            </DocumentLink>
          )}
        </div>
      </td>
      <td className="soft">
        <Time at={gap.last_asked_at} />
      </td>
      <td>
        <div className="stack-tight">
          {group === "not_recognised" && (
            <LinkButton small icon={Search} to={`/search?${new URLSearchParams({ q: gap.request })}`}>
              Find the passage
            </LinkButton>
          )}
          {(group === "not_written" || group === "not_recognised") && (
            <Button small icon={BookPlus} onClick={() => onWrite(gap.request)}>
              Write the answer
            </Button>
          )}
        </div>
      </td>
    </tr>
  );
}
