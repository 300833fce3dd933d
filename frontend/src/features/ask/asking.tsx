import { useMutation, useQueryClient } from "@tanstack/react-query";
import { createContext, use, useRef, useState, type ReactNode } from "react";
import { useNavigate } from "react-router";
import { chat, type ChatEvent } from "@/api/chat";
import { api, bodyOf, type Schemas } from "@/api/client";
import { statusOf } from "@/ui/verdicts";
import { useAskOptions } from "./AskOptions";
import type { Exchange } from "./exchanges";

interface Question extends Pick<Schemas["AskBody"], "question" | "requests" | "conversation_id" | "quote_only"> {
  /** The `firstId` of the exchange whose message is asked again. */
  corrects?: string;
}

interface Asking {
  /** The question that was last asked in this window. */
  live: Exchange | undefined;
  /** Resolves as soon as the verdict is known. The wording goes on behind it, on whatever page. */
  ask: (question: Question) => Promise<void>;
  stop: () => void;
}

const AskingContext = createContext<Asking | undefined>(undefined);

export function useAsking(): Asking {
  const asking = use(AskingContext);
  if (!asking) throw new Error("useAsking needs an AskingProvider above it");
  return asking;
}

/** For a form that asks: it shows progress until the verdict, and keeps its text if there is an error. */
export function useAsk(onAsked?: () => void) {
  return useMutation({ mutationFn: useAsking().ask, onSuccess: onAsked });
}

/** Asks an exchange's message again: with the requests as the operator states them, or else as it stands. */
export function useAskAgain({ decision, conversationId, firstId }: Exchange) {
  const { ask } = useAsking();
  // A ticket's draft answers all its messages, so one message's wording has no place in it.
  const onTicket = decision.draft_id === conversationId && { quote_only: true };
  const same = { question: decision.question, conversation_id: conversationId, corrects: firstId, ...onTicket };
  return useMutation({ mutationFn: (requests: string[]) => ask({ ...same, requests }) });
}

function advanced(exchange: Exchange, event: ChatEvent): Exchange {
  if (event.name === "token") return { ...exchange, text: exchange.text + event.data.text };
  if (event.name === "meta") return exchange;
  return { ...exchange, streaming: false, wording: event.data.wording };
}

export function AskingProvider({ children }: { children: ReactNode }) {
  const [live, setLive] = useState<Exchange>();
  const stream = useRef<AbortController>(null);
  const options = useAskOptions();
  const queryClient = useQueryClient();
  const navigate = useNavigate();

  async function follow(first: Exchange, events: AsyncIterable<ChatEvent>, signal: AbortSignal) {
    let exchange = first;
    const show = (next: Exchange) => {
      exchange = next;
      setLive((shown) => (shown?.id === next.id ? next : shown));
    };
    try {
      for await (const event of events) show(advanced(exchange, event));
    } catch (error) {
      const interruption = signal.aborted ? "You stopped the wording." : (error as Error).message;
      show({ ...exchange, streaming: false, interruption });
    }
    await queryClient.invalidateQueries({ queryKey: ["conversation", first.conversationId] });
  }

  async function ask({ corrects, ...question }: Question) {
    stream.current?.abort();
    const { signal } = (stream.current = new AbortController());
    const conversationId = question.conversation_id ?? (await bodyOf(api.POST("/api/conversations"))).id;
    const events = chat({ ...options, ...question, conversation_id: conversationId }, signal);

    const decision = (await events.next()).value?.data as Schemas["Meta"];
    const id = decision.turn_id ?? `unkept-${Date.now()}`;
    const exchange = { id, firstId: corrects ?? id, conversationId, decision, text: "", streaming: true };
    setLive(exchange);
    void follow(exchange, events, signal);
    if (!corrects) await navigate(`/c/${conversationId}`, { replace: conversationId === question.conversation_id });
  }

  return (
    <AskingContext value={{ live, ask, stop: () => stream.current?.abort() }}>
      {children}
      {/* The verdict is announced here, once. The streamed text is in no live region. */}
      <div role="status" aria-label="Verdict" className="for-screen-readers">
        {live && <p key={live.id}>{`${statusOf(live.decision).words}. ${live.decision.because}`}</p>}
      </div>
    </AskingContext>
  );
}
