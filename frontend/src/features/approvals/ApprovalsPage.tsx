import { ShieldCheck } from "lucide-react";
import { useState } from "react";
import { Link } from "react-router";
import { api } from "@/api/client";
import { useCounts } from "@/api/counts";
import { usePages } from "@/api/queries";
import { EmptyState } from "@/ui/EmptyState";
import { Segmented } from "@/ui/fields";
import { Paged } from "@/ui/Loaded";
import { Page } from "@/ui/Page";
import { Time } from "@/ui/Time";
import { ProposalCard } from "./ProposalCard";

export function ApprovalsPage() {
  const counts = useCounts();
  // Every sent reply is a proposal too, and would push those that wait out of sight.
  return !counts.isLoading && <Approvals atFirst={counts.data?.approvals ? "pending" : "all"} />;
}

function Approvals({ atFirst }: { atFirst: "all" | "pending" }) {
  const [shown, setShown] = useState(atFirst);
  const status = shown === "all" ? undefined : shown;
  const proposals = usePages(["proposals", status], (cursor) =>
    api.GET("/api/tools/proposals", { params: { query: { status, cursor, limit: 12 } } }),
  );

  return (
    <Page
      title="Approvals"
      lede="A tool runs only after a person approves it, and at most once."
      actions={
        <Segmented label="Show" value={shown} options={{ all: "All", pending: "Waiting" }} onChange={setShown} />
      }
    >
      <Paged
        query={proposals}
        empty={
          <EmptyState icon={ShieldCheck} title="Nothing to approve">
            When a question calls for a tool, its proposal appears beside the answer, and here.
          </EmptyState>
        }
      >
        {(items) => (
          <ul className="tiles">
            {items.map((proposal) => (
              <li key={proposal.id} className="stack-tight">
                <p className="fine row">
                  <span className="grow">
                    Proposed <Time at={proposal.created_at} />
                  </span>
                  {proposal.conversation_id && <Link to={`/c/${proposal.conversation_id}`}>Conversation</Link>}
                </p>
                <ProposalCard proposal={proposal} />
              </li>
            ))}
          </ul>
        )}
      </Paged>
    </Page>
  );
}
