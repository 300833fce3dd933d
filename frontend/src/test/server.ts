import { http, HttpResponse, type JsonBodyType } from "msw";
import { setupServer } from "msw/node";
import type { Schemas } from "@/api/client";
import { COUNTS, draft, TEMPLATE } from "./examples";

export const replies = (method: keyof typeof http, path: string, body: JsonBodyType) =>
  http[method](path, () => HttpResponse.json(body));

export const fails = (method: keyof typeof http, path: string, status: number, message: string) =>
  http[method](path, () => HttpResponse.json({ error: { code: "error", message } }, { status }));

const EMPTY_LISTS = ["handoffs", "conversations", "sources", "jobs", "documents", "inbox", "channels"];

/** A server on one person's machine, on which nothing has happened yet. */
export const server = setupServer(
  replies("get", "/api/session", { accounts_exist: false, caller: { name: "(local)", role: "admin" } }),
  replies("get", "/api/workspaces", { items: [{ id: "default", name: "Default" }] }),
  replies("get", "/health", { status: "ok", dependencies: {} }),
  replies("get", "/api/template", TEMPLATE),
  replies("get", "/api/counts", COUNTS),
  replies("get", "/api/assignees", { items: ["ada", "bo"], next_cursor: null }),
  replies("get", "/api/drafts/:id", draft()),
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

/** Answers with `body`, and keeps the body of each call. */
export function records(method: keyof typeof http, path: string, body: JsonBodyType = {}) {
  const calls: unknown[] = [];
  server.use(
    http[method](path, async ({ request }) => {
      calls.push(await request.json());
      return HttpResponse.json(body);
    }),
  );
  return calls;
}

/** Keeps one draft as the server does, by version. A change is recorded, and gives the draft the fields of `outcome`. */
export function keepDraft(first: Partial<Schemas["Draft"]> = {}, outcome: Partial<Schemas["Draft"]> = {}) {
  const kept = {
    draft: draft(first),
    changes: [] as unknown[],
    revise: (fields: Partial<Schemas["Draft"]>) =>
      (kept.draft = { ...kept.draft, ...fields, version: kept.draft.version + 1 }),
  };
  const stale = () => HttpResponse.json({ error: { code: "conflict", message: "Stale." } }, { status: 409 });
  server.use(
    http.get("/api/drafts/:id", () => HttpResponse.json(kept.draft)),
    http.put("/api/drafts/:id", async ({ request }) => {
      const { text, version } = (await request.json()) as Schemas["DraftEdit"];
      return version === kept.draft.version ? HttpResponse.json(kept.revise({ text, edited: true })) : stale();
    }),
    http.post("/api/drafts/:id/changes", async ({ request }) => {
      const { change, version } = (await request.json()) as Schemas["ChangeBody"];
      if (version !== kept.draft.version) return stale();
      kept.changes.push(change);
      return HttpResponse.json(kept.revise(outcome));
    }),
  );
  return kept;
}
