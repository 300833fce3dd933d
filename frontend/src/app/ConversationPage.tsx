import { MessagesSquare } from "lucide-react";
import { Fragment } from "react";
import { Navigate, useLocation, useParams } from "react-router";
import { FollowUp } from "@/features/ask/Composer";
import type { Exchange } from "@/features/ask/exchanges";
import { ExchangeSummary } from "@/features/ask/ExchangeView";
import { HandOffButton } from "@/features/handoffs/HandOffButton";
import { STARTS_TICKETS } from "@/features/inbox/tickets";
import { useCopyReply } from "@/features/reply/copying";
import { CopyReplyButton } from "@/features/reply/CopyReplyButton";
import { useDraft } from "@/features/reply/draft";
import { ReplyPane } from "@/features/reply/ReplyPane";
import { LinkButton } from "@/ui/Button";
import { EmptyState } from "@/ui/EmptyState";
import { Loading } from "@/ui/Loading";
import { ErrorNotice } from "@/ui/Notice";
import { Page, PageTitle } from "@/ui/Page";
import { Desk } from "./Desk";
import { useExchanges } from "./exchanges";

export function ConversationPage() {
  const { conversationId = "" } = useParams();
  const { search } = useLocation();
  const conversation = useExchanges(conversationId);
  const { transcript, isGone, current } = conversation;

  if (!isGone && transcript.data?.started_by === STARTS_TICKETS) {
    return <Navigate replace to={`/inbox/${conversationId}${search}`} />;
  }
  if (current) return <Question key={current.decision.draft_id ?? current.id} {...conversation} current={current} />;
  return (
    <Page title="Conversation" lede="">
      {transcript.isPending && <Loading />}
      {!isGone && <ErrorNotice error={transcript.error} onRetry={() => void transcript.refetch()} />}
      {(isGone || transcript.isSuccess) && (
        <EmptyState
          icon={MessagesSquare}
          title="Nothing is kept here"
          action={<LinkButton to="/new">Ask a question</LinkButton>}
        >
          This conversation has been erased, or is not yours to see.
        </EmptyState>
      )}
    </Page>
  );
}

function Question({ transcript, exchanges, current, open }: ReturnType<typeof useExchanges> & { current: Exchange }) {
  const { decision, conversationId } = current;
  const draft = useDraft(conversationId, decision.draft_id, decision.draft);
  const copying = useCopyReply(draft, decision.turn_id);

  const footer = (
    <div className="row wrap">
      <CopyReplyButton copying={copying} />
      <HandOffButton decision={decision} handoff={current.handoff} />
    </div>
  );
  const isWorded = current.wording?.by === "model";
  return (
    <>
      <PageTitle>Conversation</PageTitle>
      <h1 className="for-screen-readers">Conversation</h1>
      <Desk
        title="Question"
        conversation={transcript.data}
        current={current}
        draft={draft}
        footer={<FollowUp conversationId={conversationId} />}
        reply={<ReplyPane {...{ decision, draft, isWorded, footer }} onFinish={copying.copy} />}
      >
        {(shown) =>
          exchanges.map((exchange) => (
            <Fragment key={exchange.id}>
              {exchange === current ? shown : <ExchangeSummary exchange={exchange} onOpen={() => open(exchange)} />}
            </Fragment>
          ))
        }
      </Desk>
    </>
  );
}
