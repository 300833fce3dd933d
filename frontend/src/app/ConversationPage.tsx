import { MessagesSquare } from "lucide-react";
import { useParams, useSearchParams } from "react-router";
import { ApiError } from "@/api/client";
import { useAsking } from "@/features/ask/asking";
import { exchangesOf } from "@/features/ask/exchanges";
import { useTranscript } from "@/features/conversations/conversations";
import { LinkButton } from "@/ui/Button";
import { EmptyState } from "@/ui/EmptyState";
import { Loading } from "@/ui/Loading";
import { ErrorNotice } from "@/ui/Notice";
import { Page } from "@/ui/Page";
import { Desk } from "./Desk";

export function ConversationPage() {
  const { conversationId = "" } = useParams();
  const [parameters, setParameters] = useSearchParams();
  const transcript = useTranscript(conversationId);
  const { live } = useAsking();

  const isGone = transcript.error instanceof ApiError && transcript.error.status === 404;
  const exchanges = isGone ? [] : exchangesOf(conversationId, transcript.data?.turns ?? [], live);
  const current = exchanges.find(({ id }) => id === parameters.get("turn")) ?? exchanges.at(-1);
  if (current) {
    return (
      <Desk
        key={current.id}
        conversation={transcript.data}
        exchanges={exchanges}
        current={current}
        onOpen={({ id }) => setParameters({ turn: id }, { replace: true })}
      />
    );
  }

  return (
    <Page title="Conversation" lede="">
      {transcript.isPending && <Loading />}
      {!isGone && <ErrorNotice error={transcript.error} onRetry={() => void transcript.refetch()} />}
      {(isGone || transcript.isSuccess) && (
        <EmptyState
          icon={MessagesSquare}
          title="Nothing is kept here"
          action={<LinkButton to="/">Ask a question</LinkButton>}
        >
          This conversation has been erased, or is not yours to see.
        </EmptyState>
      )}
    </Page>
  );
}
