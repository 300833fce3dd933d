import { useQueryClient } from "@tanstack/react-query";
import { useEffect, type ReactNode } from "react";
import { useParams } from "react-router";
import type { Schemas } from "@/api/client";
import { ExchangeSummary } from "@/features/ask/ExchangeView";
import { HandOffButton } from "@/features/handoffs/HandOffButton";
import { useFinishing } from "@/features/inbox/finishing";
import { SendControls } from "@/features/inbox/SendControls";
import { Thread } from "@/features/inbox/Thread";
import { TicketBar } from "@/features/inbox/TicketBar";
import { useTicket, type Ticket } from "@/features/inbox/tickets";
import { useCopyReply } from "@/features/reply/copying";
import { CopyReplyButton } from "@/features/reply/CopyReplyButton";
import { useDraft } from "@/features/reply/draft";
import { ReplyPane } from "@/features/reply/ReplyPane";
import { LinkButton } from "@/ui/Button";
import { Loading } from "@/ui/Loading";
import { ErrorNotice } from "@/ui/Notice";
import { Page } from "@/ui/Page";
import { Desk } from "./Desk";
import { useExchanges } from "./exchanges";
import styles from "./pages.module.css";

export function TicketPage() {
  const { ticketId = "" } = useParams();
  const ticket = useTicket(ticketId);
  const conversation = useExchanges(ticketId);

  if (ticket.data && !conversation.isGone && !conversation.transcript.isPending) {
    return <OpenTicket ticket={ticket.data} {...conversation} />;
  }
  const error = ticket.error ?? conversation.transcript.error;
  return (
    <Page title="Ticket" lede="" actions={<LinkButton to="/inbox">Back to the Inbox</LinkButton>}>
      {error ? <ErrorNotice error={error} onRetry={() => void ticket.refetch()} /> : <Loading />}
    </Page>
  );
}

function OpenTicket({
  ticket,
  transcript,
  exchanges,
  current,
  open,
}: ReturnType<typeof useExchanges> & { ticket: Ticket }) {
  const queryClient = useQueryClient();
  const draft = useDraft(ticket.conversation_id, ticket.id, ticket.draft);
  const copying = useCopyReply(draft, current?.decision.turn_id);
  const finishing = useFinishing(ticket, draft);

  // The server drafts by itself, and the ticket is where that shows first.
  const isBehind = ticket.messages.some(
    ({ turn_id }) => turn_id && !exchanges.some((each) => each.firstId === turn_id),
  );
  useEffect(() => {
    if (isBehind) void queryClient.invalidateQueries();
  }, [isBehind, queryClient]);

  const judged = (shown: ReactNode) => (message: Schemas["TicketMessage"], plain: ReactNode) => {
    const exchange = exchanges.find(({ firstId }) => firstId === message.turn_id);
    if (exchange && exchange === current) return shown;
    return (
      <>
        {plain}
        {exchange && <ExchangeSummary exchange={exchange} onOpen={() => open(exchange)} />}
      </>
    );
  };
  const isInThread = ticket.messages.some(({ turn_id }) => turn_id === current?.firstId);
  const promises = draft.parts.some(({ kind }) => kind === "holding") && !current?.handoff;
  const footer = (
    <SendControls ticket={ticket} finishing={finishing} handsOff={promises}>
      {current && <HandOffButton key={current.firstId} decision={current.decision} handoff={current.handoff} />}
      <CopyReplyButton copying={copying} beside />
    </SendControls>
  );

  return (
    <div className={styles.ticket}>
      <TicketBar ticket={ticket} finishing={finishing} />
      <Desk
        title="Thread"
        conversation={transcript.data}
        current={current}
        draft={draft}
        reply={<ReplyPane decision={current?.decision} draft={draft} onFinish={finishing.send} footer={footer} />}
      >
        {(shown) => (
          <>
            <Thread ticket={ticket}>{judged(shown)}</Thread>
            {!isInThread && shown}
          </>
        )}
      </Desk>
    </div>
  );
}
