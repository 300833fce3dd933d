import { SearchX } from "lucide-react";
import type { Schemas } from "@/api/client";
import { EmptyState } from "@/ui/EmptyState";
import { Section } from "@/ui/Page";
import { Conflict } from "@/ui/sources";
import { ExcerptCard, useSelection, type ExcerptActions } from "./ExcerptCard";
import { leadsOf, quotesOf, type Excerpt } from "./excerpts";

interface Props {
  decision: Schemas["Meta"];
  actions: ExcerptActions;
}

function titleOfLeads(part: Schemas["Part"]): string {
  if (part.reason === "destructive_request") return "The documented procedure";
  if (part.reason === "conflicting_sources") return "Use or remember the right one";
  return part.confidence.label === "medium" ? "Leads to check" : "Closest passages";
}

export function Evidence({ decision, actions }: Props) {
  const quotes = quotesOf(decision);
  const open = decision.parts.map((part) => ({ part, leads: leadsOf(decision, part) }));
  const excerpts = [...quotes, ...open.flatMap(({ leads }) => leads)];
  const selection = useSelection(excerpts);
  const card = (excerpt: Excerpt) => (
    <ExcerptCard key={excerpt.key} excerpt={excerpt} selection={selection} actions={actions} />
  );

  if (excerpts.length === 0 && decision.conflict.length === 0) {
    const searched = decision.verdict !== "CANNOT_CONCLUDE";
    return (
      <EmptyState icon={SearchX} title={searched ? "No passage came close" : "Nothing was searched"}>
        {searched ? "Try other words under Search, or hand the question off." : "Mend the cause, then ask again."}
      </EmptyState>
    );
  }
  return (
    <>
      {decision.conflict.length > 0 && (
        <Section title="These sources disagree">
          <Conflict quotes={decision.conflict} />
        </Section>
      )}
      {quotes.length > 0 && <Section title="The answer rests on">{quotes.map(card)}</Section>}
      {open.map(
        ({ part, leads }, index) =>
          leads.length > 0 && (
            <Section key={index} title={titleOfLeads(part)}>
              {decision.parts.length > 1 && <p className="soft truncate">{part.question}</p>}
              {leads.map(card)}
            </Section>
          ),
      )}
    </>
  );
}
