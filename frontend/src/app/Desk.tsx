import { Check, Link2, MessageCircleCheck } from "lucide-react";
import { useEffect, useRef, useState, type ReactNode } from "react";
import { flushSync } from "react-dom";
import { useNavigate } from "react-router";
import type { Schemas } from "@/api/client";
import { BASE_PATH } from "@/api/workspace";
import { ProposalCard } from "@/features/approvals/ProposalCard";
import type { Exchange } from "@/features/ask/exchanges";
import { ExchangeView } from "@/features/ask/ExchangeView";
import { RememberButton } from "@/features/confirmations/RememberButton";
import { EraseButton } from "@/features/conversations/EraseButton";
import { Details } from "@/features/evidence/Details";
import { Evidence } from "@/features/evidence/Evidence";
import { focusExcerpt, type ExcerptActions } from "@/features/evidence/ExcerptCard";
import { keyOfLabel, keyOfLead, type Excerpt } from "@/features/evidence/excerpts";
import { ManualSearch } from "@/features/evidence/ManualSearch";
import { Retrieval } from "@/features/evidence/Retrieval";
import { HandoffNote } from "@/features/handoffs/HandoffNote";
import { MarkWrongButton } from "@/features/marks/MarkWrongButton";
import type { Draft } from "@/features/reply/draft";
import { likeliestRequest } from "@/features/reply/likeliest";
import { UsePassageButton, usingPassage } from "@/features/reply/UsePassageButton";
import { IconButton } from "@/ui/Button";
import { useCopy } from "@/ui/clipboard";
import { EmptyState } from "@/ui/EmptyState";
import { useHotkey } from "@/ui/hotkeys";
import { Pane, TabbedPane } from "@/ui/Pane";
import { openRequestOf, requestsOf } from "@/ui/verdicts";
import styles from "./pages.module.css";

type Tab = "Evidence" | "Retrieval" | "Details" | "Search";

interface Props {
  title: string;
  /** Absent until it has loaded: a new answer does not wait for it. */
  conversation: Schemas["Conversation"] | undefined;
  /** Absent for a ticket in which nothing has been judged. */
  current: Exchange | undefined;
  draft: Draft;
  footer?: ReactNode;
  /** Sets the current exchange among the other messages. */
  children: (current: ReactNode) => ReactNode;
}

/** The main screen: the question, the evidence and the reply. The reply stays in place while the others change. */
export function Desk({ reply, ...rest }: Props & { reply: ReactNode }) {
  return (
    <div className={styles.desk}>
      <QuestionAndEvidence key={rest.current?.id} {...rest} />
      {reply}
    </div>
  );
}

function QuestionAndEvidence({ title, conversation, current, draft, footer, children }: Props) {
  const decision = current?.decision;
  const navigate = useNavigate();
  const copyLink = useCopy();
  const [tab, setTab] = useState<Tab>("Evidence");
  const [query, setQuery] = useState(decision ? openRequestOf(decision) : "");
  const searchBox = useRef<HTMLInputElement>(null);

  // Focus leaves the box that asked, so that single keys work at once. It never leaves a reply that is being typed.
  const start = useRef<HTMLDivElement>(null);
  useEffect(() => {
    if (!document.activeElement?.matches("textarea")) start.current?.focus({ preventScroll: true });
    start.current?.scrollIntoView({ block: "start" });
  }, []);

  useHotkey("R", () => setTab(tab === "Retrieval" ? "Evidence" : "Retrieval"));
  useHotkey("/", () => {
    flushSync(() => setTab("Search"));
    searchBox.current?.focus();
    searchBox.current?.select();
  });

  function openExcerpt(key: string) {
    flushSync(() => setTab("Evidence"));
    focusExcerpt(key);
  }

  // Such a request always goes to a person, so no passage can be remembered for it.
  const isDestructive = (request: string) =>
    decision?.parts.some(({ question, reason }) => question === request && reason === "destructive_request");
  const actionsFor =
    (requestOf: (excerpt: Excerpt) => string, choices: string[] = []): ExcerptActions =>
    (excerpt, hasHotkey) => {
      const [{ source }, request] = [excerpt, requestOf(excerpt)];
      return (
        <>
          {!source.internal && (
            <UsePassageButton chunkId={source.chunk_id} {...{ request, choices, draft, hasHotkey }} />
          )}
          {!isDestructive(request) && <RememberButton passage={source} request={request} turnId={decision?.turn_id} />}
        </>
      );
    };
  const requestOfFound = ({ source, markdown, request: searched }: Excerpt) =>
    decision ? likeliestRequest(decision, source.chunk_id, `${searched} ${source.heading} ${markdown}`) : "";

  const nothingAsked = (
    <EmptyState icon={MessageCircleCheck} title="Nothing was looked up">
      To find a passage for your own reply, use Search.
    </EmptyState>
  );
  const tabs = {
    Evidence:
      decision && decision.reason !== "nothing_asked" ? (
        <Evidence decision={decision} actions={actionsFor(({ request }) => request)} />
      ) : (
        nothingAsked
      ),
    Retrieval: decision ? <Retrieval decision={decision} /> : nothingAsked,
    Details: current ? (
      <Details decision={current.decision} wording={current.wording} conversationId={current.conversationId} />
    ) : (
      nothingAsked
    ),
    Search: (
      <ManualSearch
        query={query}
        onQuery={setQuery}
        inputRef={searchBox}
        actions={actionsFor(requestOfFound, decision && requestsOf(decision).map(({ question }) => question))}
        onUseEarly={(found) => draft.change(usingPassage(found.source.chunk_id, requestOfFound(found)))}
      />
    ),
  };

  const undecided = decision?.proposals.find(({ status }) => status === "pending" || status === "expired");
  const note = current?.handoff?.note ?? decision?.handoff;
  const exchange = current && (
    <>
      <div ref={start} tabIndex={-1} role="group" aria-label="The current message" className={styles.anchor} />
      <ExchangeView
        exchange={current}
        onOpenQuote={(number) => openExcerpt(keyOfLabel(number))}
        onOpenLeads={(request) => openExcerpt(keyOfLead(request))}
        onOpenDetails={() => setTab("Details")}
      />
      {current.decision.proposals.map((proposal) => (
        <ProposalCard
          key={proposal.id}
          proposal={proposal}
          hasHotkey={proposal === undecided}
          onUseValue={(text) => draft.change({ action: "add_text", text })}
        />
      ))}
      {note && <HandoffNote note={note} />}
    </>
  );
  const actions = (
    <>
      {decision && <MarkWrongButton decision={decision} />}
      {current && (
        <IconButton
          label="Copy a link to this question"
          icon={copyLink.isSuccess ? Check : Link2}
          onClick={() =>
            copyLink.mutate(`${location.origin}${BASE_PATH}/c/${current.conversationId}?turn=${current.firstId}`)
          }
        />
      )}
      {conversation && <EraseButton conversation={conversation} onErased={() => navigate("/")} />}
    </>
  );

  return (
    <>
      <Pane title={title} actions={actions} footer={footer}>
        {children(exchange)}
      </Pane>
      <TabbedPane<Tab> title="Evidence" current={tab} onChange={setTab} tabs={tabs} />
    </>
  );
}
