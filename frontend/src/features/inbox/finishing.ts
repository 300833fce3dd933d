import { useMutation } from "@tanstack/react-query";
import { useState } from "react";
import { useNavigate } from "react-router";
import { api, bodyOf, type Schemas } from "@/api/client";
import { changeTicket, listOf, pathOf, readTicket, titleOf, useTickets, type Ticket } from "./tickets";

interface ShownDraft {
  text: string;
  parts: Schemas["DraftPart"][];
  isLoading: boolean;
  isChanging: boolean;
  saved: () => Promise<string>;
}

/** What became of the ticket before, told on the page that follows it. */
export interface Finished {
  id: string;
  outcome: string;
}

export type Finishing = ReturnType<typeof useFinishing>;

const WROTE_AGAIN = "Nothing was done, because this ticket has a new message. Read it first.";
const DRAFT_CHANGED = "Nothing was sent, because the draft has just changed. Read it, then send.";

const OUTCOMES: Partial<Record<Schemas["Proposal"]["status"], string>> = {
  executed: "Sent",
  rehearsed: "Rehearsed, and sent nowhere",
  approved: "Will be sent when its channel is back",
};

/** The operator's own reply and an out-of-office change nothing about what should be said. */
function lastHeard({ messages }: Ticket): string | undefined {
  return messages.findLast(({ kind }) => kind === "customer" || kind === "agent")?.id;
}

/** Sending and closing a ticket, and moving on through the list that it was in when it was opened. */
export function useFinishing(ticket: Ticket, draft: ShownDraft) {
  const navigate = useNavigate();
  const [list] = useState(listOf(ticket));
  const listed = useTickets(list).data?.pages.flatMap(({ items }) => items) ?? [];
  const place = listed.findIndex(({ id }) => id === ticket.id);
  const [previous, next] = [listed[place - 1], listed[place + 1]];
  const [read, setRead] = useState(lastHeard(ticket));

  function moveOn(outcome: string) {
    const following = next ?? listed.find(({ id }) => id !== ticket.id);
    const state: Finished = { id: ticket.id, outcome: `${outcome}: ${titleOf(ticket)}` };
    void navigate(following ? `/inbox/${following.id}` : "/inbox", { state });
  }

  /** The version that is approved is one at which the thread was as the operator has read it. */
  async function asItWasRead(): Promise<Ticket> {
    const now = await readTicket(ticket.id);
    if (lastHeard(now) !== read) throw new Error(WROTE_AGAIN);
    return now;
  }

  const sending = useMutation({
    async mutationFn(shown: string) {
      await draft.saved();
      const { draft: text, version } = await asItWasRead();
      if (text !== shown) throw new Error(DRAFT_CHANGED);
      return bodyOf(api.POST("/api/inbox/{ticket_id}/send", { params: pathOf(ticket.id), body: { version } }));
    },
  });
  const closing = useMutation({
    async mutationFn(status: "open" | "closed") {
      await draft.saved();
      return changeTicket(ticket.id, { status, version: (await asItWasRead()).version });
    },
  });

  const isBusy = sending.isPending || closing.isPending;
  const isSent =
    ticket.status !== "open" && ticket.messages.findLast(({ kind }) => kind === "reply")?.body === draft.text;
  const isUnread = lastHeard(ticket) !== read;
  const isSendable =
    ticket.status !== "preparing" &&
    !isSent &&
    draft.text.trim() !== "" &&
    !draft.parts.some(({ kind }) => kind === "likely");

  return {
    previous,
    next,
    isSent,
    isSendable,
    isUnread,
    isSending: sending.isPending,
    isClosing: closing.isPending,
    error: sending.error ?? closing.error,
    markRead() {
      setRead(lastHeard(ticket));
      sending.reset();
      closing.reset();
    },
    send: () => {
      if (isBusy || !isSendable || draft.isLoading || draft.isChanging) return;
      closing.reset();
      // A reply that failed, or may have, keeps the operator here, where the ticket says why.
      sending.mutate(draft.text, { onSuccess: ({ status }) => OUTCOMES[status] && moveOn(OUTCOMES[status]) });
    },
    toggleClosed: () => {
      if (isBusy) return;
      sending.reset();
      if (ticket.status === "closed") closing.mutate("open");
      else closing.mutate("closed", { onSuccess: () => moveOn("Closed") });
    },
  };
}
