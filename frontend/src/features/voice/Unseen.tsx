import { DocumentLink } from "@/ui/DocumentLink";
import { count } from "@/ui/format";
import { Markdown } from "@/ui/Markdown";
import { Meter } from "@/ui/Meter";
import { Section } from "@/ui/Page";
import { locationOf, tableHeader } from "@/ui/sources";
import { StatusBadge } from "@/ui/verdicts";
import type { Hearing } from "./mcp";
import styles from "./voice.module.css";

export function Unseen({ hearing: { answer, trail, protocolVersion, wire } }: { hearing: Hearing }) {
  const most = Math.max(1, ...trail.documents.map((document) => document.matching_lines));
  return (
    <section className="stack" aria-label="What a listener cannot see">
      <h2>What a listener cannot see</h2>
      <div className="tiles">
        <div className="card stack-loose">
          <Section title="The verdict">
            <div className="row">
              <StatusBadge of={answer} />
              <code className="soft">{answer.verdict}</code>
            </div>
            <p className="soft">{answer.because}</p>
            {trail.failed.map((failure) => (
              <p key={failure}>{failure}</p>
            ))}
          </Section>
          {answer.citations.map((citation) => (
            <Section key={citation.number} title="The line">
              <Markdown>{tableHeader(citation.columns) + citation.quote}</Markdown>
              <DocumentLink to={citation}>{locationOf(citation)}</DocumentLink>
            </Section>
          ))}
          <Section title={`On the wire: MCP ${protocolVersion}`}>
            {wire.map(({ method, ...messages }, index) => (
              <details key={index}>
                <summary>
                  <code>{method}</code>
                </summary>
                <pre>{JSON.stringify(messages, null, 2)}</pre>
              </details>
            ))}
          </Section>
        </div>
        <div className="card">
          <Section title={`${count(trail.documents_searched, "document")} searched`}>
            <ul className={styles.searched}>
              {trail.documents.map(({ filename, lines, matching_lines }, index) => (
                <li key={index}>
                  <span className="truncate">{filename}</span>
                  <Meter label={`Matching lines of ${filename}`} value={matching_lines / most} />
                  <span className="fine">
                    {matching_lines} of {count(lines, "line")}
                  </span>
                </li>
              ))}
            </ul>
            <p className="fine">The bars count the lines that hold a word of the question.</p>
          </Section>
        </div>
      </div>
    </section>
  );
}
