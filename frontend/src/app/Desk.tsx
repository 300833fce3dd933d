import { Check, Link2 } from "lucide-react";
import { useEffect, useRef, useState } from "react";
import { flushSync } from "react-dom";
import { useNavigate } from "react-router";
import type { Schemas } from "@/api/client";
import { BASE_PATH } from "@/api/workspace";
import { RenewableProposal } from "@/features/approvals/ProposalCard";
import { FollowUp } from "@/features/ask/Composer";
import type { Exchange } from "@/features/ask/exchanges";
import { ExchangeSummary, ExchangeView } from "@/features/ask/ExchangeView";
import { RememberButton } from "@/features/confirmations/RememberButton";
import { EraseButton } from "@/features/conversations/EraseButton";
import { Details } from "@/features/evidence/Details";
import { Evidence } from "@/features/evidence/Evidence";
import { focusExcerpt, type ExcerptActions } from "@/features/evidence/ExcerptCard";
import { keyOfLabel, keyOfLead } from "@/features/evidence/excerpts";
import { ManualSearch } from "@/features/evidence/ManualSearch";
import { Retrieval } from "@/features/evidence/Retrieval";
import { HandOffButton } from "@/features/handoffs/HandOffButton";
import { HandoffNote } from "@/features/handoffs/HandoffNote";
import { MarkWrongButton } from "@/features/marks/MarkWrongButton";
import { useDraft } from "@/features/reply/draft";
import { ReplyPane } from "@/features/reply/ReplyPane";
import { UsePassageButton } from "@/features/reply/UsePassageButton";
import { IconButton } from "@/ui/Button";
import { useCopy } from "@/ui/clipboard";
import { useHotkey } from "@/ui/hotkeys";
import { PageTitle } from "@/ui/Page";
import { Pane, TabbedPane } from "@/ui/Pane";
import { openRequestOf } from "@/ui/verdicts";
import styles from "./pages.module.css";

type Tab = "Evidence" | "Retrieval" | "Details" | "Search";

interface Props {
  /** Absent until it has loaded: a new answer does not wait for it. */
  conversation: Schemas["Conversation"] | undefined;
  exchanges: Exchange[];
  current: Exchange;
  onOpen: (exchange: Exchange) => void;
}

/** The main screen: the question, the evidence and the reply. */
export function Desk({ conversation, exchanges, current, onOpen }: Props) {
  const { decision, conversationId } = current;
  const navigate = useNavigate();
  const draft = useDraft(conversationId, current.id, current.reply ?? decision.draft);
  const copyLink = useCopy();
  const [tab, setTab] = useState<Tab>("Evidence");
  const [query, setQuery] = useState(openRequestOf(decision));
  const searchBox = useRef<HTMLInputElement>(null);

  // Focus leaves the text box that asked, so that single keys work at once.
  const start = useRef<HTMLHeadingElement>(null);
  useEffect(() => {
    start.current?.focus({ preventScroll: true });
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

  const passageActions: ExcerptActions = ({ source, request }, isSelected) => (
    <>
      {!source.internal && (
        <UsePassageButton chunkId={source.chunk_id} request={request} draft={draft} hasHotkey={isSelected} />
      )}
      <RememberButton passage={source} request={request} turnId={decision.turn_id} />
    </>
  );
  const conversationActions = (
    <>
      <MarkWrongButton decision={decision} />
      <IconButton
        label="Copy a link to this question"
        icon={copyLink.isSuccess ? Check : Link2}
        onClick={() => copyLink.mutate(`${location.origin}${BASE_PATH}/c/${conversationId}?turn=${current.id}`)}
      />
      {conversation && <EraseButton conversation={conversation} onErased={() => navigate("/")} />}
    </>
  );
  const summaries = (some: Exchange[]) =>
    some.map((exchange) => <ExchangeSummary key={exchange.id} exchange={exchange} onOpen={() => onOpen(exchange)} />);
  const position = exchanges.indexOf(current);

  return (
    <div className={styles.desk}>
      <PageTitle>Conversation</PageTitle>
      <h1 className="for-screen-readers">Conversation</h1>
      <Pane title="Question" actions={conversationActions} footer={<FollowUp conversationId={conversationId} />}>
        {summaries(exchanges.slice(0, position))}
        <h2 ref={start} tabIndex={-1} className={styles.anchor}>
          Question {position + 1} of {exchanges.length}
        </h2>
        <ExchangeView
          exchange={current}
          onOpenQuote={(number) => openExcerpt(keyOfLabel(number))}
          onOpenLeads={(request) => openExcerpt(keyOfLead(request))}
          onOpenDetails={() => setTab("Details")}
        />
        {decision.proposals.map((proposal) => (
          <RenewableProposal key={proposal.id} proposal={proposal} />
        ))}
        {decision.handoff && <HandoffNote note={decision.handoff} />}
        {summaries(exchanges.slice(position + 1))}
      </Pane>
      <TabbedPane<Tab>
        title="Evidence"
        current={tab}
        onChange={setTab}
        tabs={{
          Evidence: <Evidence decision={decision} actions={passageActions} />,
          Retrieval: <Retrieval decision={decision} />,
          Details: <Details decision={decision} wording={current.wording} conversationId={conversationId} />,
          Search: (
            <ManualSearch
              query={query}
              onQuery={setQuery}
              request={openRequestOf(decision)}
              inputRef={searchBox}
              actions={passageActions}
            />
          ),
        }}
      />
      <ReplyPane decision={decision} draft={draft} worded={current.wordedDraft}>
        <HandOffButton decision={decision} handedOff={!!current.handedOff} />
      </ReplyPane>
    </div>
  );
}
