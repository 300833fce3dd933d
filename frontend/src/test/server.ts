import { http, HttpResponse, type JsonBodyType } from "msw";
import { setupServer } from "msw/node";
import { TEMPLATE } from "./examples";

export const replies = (method: keyof typeof http, path: string, body: JsonBodyType) =>
  http[method](path, () => HttpResponse.json(body));

export const fails = (method: keyof typeof http, path: string, status: number, message: string) =>
  http[method](path, () => HttpResponse.json({ error: { code: "error", message } }, { status }));

const EMPTY_LISTS = ["handoffs", "conversations", "sources", "jobs", "documents"];

/** A server on one person's machine, on which nothing has happened yet. */
export const server = setupServer(
  replies("get", "/api/session", { accounts_exist: false, caller: { name: "(local)", role: "admin" } }),
  replies("get", "/api/workspaces", { items: [{ id: "default", name: "Default" }] }),
  replies("get", "/health", { status: "ok", dependencies: {} }),
  replies("get", "/api/template", TEMPLATE),
  replies("post", "/api/conversations", { id: "c1" }),
  replies("get", "/api/conversations/c1", { id: "c1", title: "", started_by: "(local)", turns: [] }),
  ...EMPTY_LISTS.map((name) => replies("get", `/api/${name}`, { items: [], next_cursor: null, total: 0 })),
);

/** Answers the next question with a stream whose events the test sends one at a time. */
export function openChat() {
  const { readable, writable } = new TransformStream<Uint8Array, Uint8Array>();
  const writer = writable.getWriter();
  const requests: Request[] = [];
  server.use(
    http.post("/api/chat", ({ request }) => {
      requests.push(request);
      return new HttpResponse(readable, { headers: { "Content-Type": "text/event-stream" } });
    }),
  );
  return {
    requests,
    send: (name: string, data: unknown) =>
      void writer.write(new TextEncoder().encode(`event: ${name}\r\ndata: ${JSON.stringify(data)}\r\n\r\n`)),
    close: () => void writer.close(),
  };
}
