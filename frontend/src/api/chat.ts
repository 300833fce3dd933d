import { EventSourceParserStream } from "eventsource-parser/stream";
import { api, ApiError, bodyOf, type Schemas } from "./client";

export type ChatEvent =
  | { name: "meta"; data: Schemas["Meta"] }
  | { name: "token"; data: Schemas["Token"] }
  | { name: "done"; data: Schemas["Answer"] };

const BROKE_OFF = "The connection to the server broke before the answer was complete.";

/** Yields `meta`, any `token`s and then `done`. It throws rather than end in any other way. */
export async function* chat(body: Schemas["AskBody"], signal: AbortSignal): AsyncGenerator<ChatEvent, void> {
  const bytes = await bodyOf(api.POST("/api/chat", { body, signal, parseAs: "stream" }));
  const events = bytes
    ?.pipeThrough(new TextDecoderStream(), { signal })
    .pipeThrough(new EventSourceParserStream())
    .getReader();

  for (;;) {
    const next = await events?.read().catch(() => undefined);
    signal.throwIfAborted();
    if (!next?.value) throw new ApiError(BROKE_OFF, 0);

    const name = next.value.event;
    const data: unknown = JSON.parse(next.value.data);
    if (name === "error") throw new ApiError((data as Schemas["ErrorReply"]).error.message, 500);
    yield { name, data } as ChatEvent;
    if (name === "done") return;
  }
}
