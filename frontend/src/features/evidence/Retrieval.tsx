import { SearchX } from "lucide-react";
import { Fragment } from "react";
import type { Schemas } from "@/api/client";
import { Badge } from "@/ui/Badge";
import { DocumentLink } from "@/ui/DocumentLink";
import { EmptyState } from "@/ui/EmptyState";
import { Meter } from "@/ui/Meter";
import { InternalBadge, locationOf, ScannedBadge } from "@/ui/sources";
import styles from "./evidence.module.css";
import { SourceHeading } from "./ExcerptCard";

const SCORES = [
  { name: "Vector", field: "vector_score", tone: "neutral" },
  { name: "BM25", field: "bm25_score", tone: "neutral" },
  { name: "Fused", field: "combined_score", tone: "accent" },
  { name: "Rerank", field: "rerank_score", tone: "good" },
] as const;

export function Retrieval({ decision }: { decision: Schemas["Meta"] }) {
  if (decision.retrieved.length === 0) {
    return (
      <EmptyState icon={SearchX} title="Nothing was retrieved">
        Details shows which searches ran.
      </EmptyState>
    );
  }
  const cited = new Set(decision.citations.map((citation) => citation.chunk_id));
  return (
    <>
      <p className="fine">
        Each score runs from 0 to 1, whatever the other hits score. Fused weighs meaning (vector) with keywords (BM25).
        {decision.parts.length > 1 && " Each request has ranks of its own."}
      </p>
      <ol className="stack" aria-label="Retrieved passages">
        {decision.retrieved.map((passage) => (
          <li key={passage.chunk_id} className={styles.excerpt}>
            <div className={styles.heading}>
              <span className={styles.rank} title="Final rank">
                #{passage.final_rank}
              </span>
              <SourceHeading source={passage} />
              {passage.scanned && <ScannedBadge />}
              {passage.internal && <InternalBadge />}
              {cited.has(passage.chunk_id) && <Badge tone="good">Cited</Badge>}
            </div>
            <div className={styles.scores}>
              {SCORES.map(({ name, field, tone }) => (
                <Fragment key={name}>
                  <span>{name}</span>
                  {passage[field] === null ? (
                    <span>not run</span>
                  ) : (
                    <Meter label={name} value={passage[field]} tone={tone} />
                  )}
                  <span>{passage[field]?.toFixed(2)}</span>
                </Fragment>
              ))}
            </div>
            <div className={styles.whereabouts}>
              <DocumentLink to={{ ...passage, quote: passage.text }}>{locationOf(passage)}</DocumentLink>
            </div>
          </li>
        ))}
      </ol>
    </>
  );
}
