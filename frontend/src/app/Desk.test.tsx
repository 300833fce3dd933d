import { act, cleanup, fireEvent, screen, waitFor, within } from "@testing-library/react";
import { delay, http, HttpResponse } from "msw";
import { expect, test } from "vitest";
import type { Schemas } from "@/api/client";
import {
  answer,
  CITATION,
  COUNTS,
  decision,
  DRAFT,
  draftPart,
  HANDOFF,
  PASSAGE,
  PROPOSAL,
  QUESTION,
  QUOTE,
  refused,
  transcript,
} from "@/test/examples";
import { fails, keepDraft, openChat, records, replies, server } from "@/test/server";
import { openWorkbench } from "@/test/workbench";

const reply = () => screen.getByLabelText("Reply to the customer");
const message = () => screen.getByRole("group", { name: "The message" });

async function submit() {
  const user = openWorkbench();
  await user.click(await screen.findByLabelText("Question or ticket"));
  await user.paste(QUESTION);
  await user.keyboard("{Enter}");
  return user;
}

async function asked(changes: Partial<Schemas["Meta"]> = {}) {
  const chat = openChat();
  chat.send("meta", decision(changes));
  const user = await submit();
  await waitFor(() => expect(reply()).not.toHaveValue(""));
  return { user, chat };
}

async function reopened(...turn: Parameters<typeof transcript>) {
  server.use(replies("get", "/api/conversations/c1", transcript(...turn)));
  const user = openWorkbench("/c/c1");
  await waitFor(() => expect(reply()).not.toHaveAttribute("readonly"));
  return user;
}

test("the verdict, the evidence and the draft are there before the first word", async () => {
  await asked();
  expect(screen.getByRole("heading", { name: "Answered" })).toBeVisible();
  const quote = screen.getByRole("article", { name: "Quote 1" });
  expect(quote.querySelector("mark")?.textContent).toBe(QUOTE);
  expect(quote).toHaveTextContent("We e-mail you.");
  expect(quote).not.toHaveTextContent("Another paragraph.");
  expect(reply()).toHaveValue(DRAFT);
});

test("a screen reader hears the verdict once, and no token", async () => {
  const { chat } = await asked();
  const status = screen.getByRole("status", { name: "Verdict" });
  const changes: MutationRecord[] = [];
  new MutationObserver((records) => changes.push(...records)).observe(status, {
    subtree: true,
    childList: true,
    characterData: true,
  });

  chat.send("token", { text: "It takes five days." });
  const words = await screen.findByText("It takes five days.");
  chat.send("done", answer());
  await screen.findByText("Worded by the model, checked");

  expect(status).toHaveTextContent("Answered. The documents answer it.");
  expect(changes).toEqual([]);
  expect(words.closest("[aria-live], [role=status], [role=alert], [role=log]")).toBeNull();
});

test("the model's wording is offered, never overwrites an edit, and can be undone", async () => {
  const kept = keepDraft({}, { text: "Worded." });
  const { user, chat } = await asked();
  await user.type(reply(), ", Ada");
  chat.send("done", answer({ draft: "Worded." }));

  const offer = await screen.findByRole("button", { name: "Use the wording" });
  expect(reply()).toHaveValue(`${DRAFT}, Ada`);
  await user.click(offer);
  await waitFor(() => expect(reply()).toHaveValue("Worded."));
  await user.click(screen.getByRole("button", { name: "Undo" }));
  await waitFor(() => expect(kept.draft.text).toBe(`${DRAFT}, Ada`));
});

test("copying records whether the draft was edited, and a letter typed in it is no hotkey", async () => {
  keepDraft();
  const kept = records("put", "/api/turns/t1/reply");
  const { user } = await asked();
  await user.keyboard("c");
  await waitFor(() => expect(kept).toHaveLength(1));
  await user.type(reply(), "ch");
  await user.keyboard("{Escape}c");

  await waitFor(() => expect(kept).toHaveLength(2));
  expect(kept).toEqual([
    { text: DRAFT, edited: false },
    { text: `${DRAFT}ch`, edited: true },
  ]);
  expect(await navigator.clipboard.readText()).toBe(`${DRAFT}ch`);
});

test("a dropped sentence is shown in the details with its reason, and nowhere else", async () => {
  const { user, chat } = await asked();
  const dropped = [{ text: "A refund takes 50 days.", reason: "50 is not in the evidence." }];
  chat.send("done", answer({ wording: { by: "quote", notice: "A sentence was dropped.", dropped } }));

  const link = await screen.findByRole("button", { name: "See 1 dropped sentence" });
  expect(screen.queryByText(/50 days/)).toBeNull();
  await user.click(link);
  expect(within(screen.getByRole("tabpanel")).getByText("50 is not in the evidence.")).toBeVisible();
});

test("Stop closes the connection and keeps the draft", async () => {
  const { user, chat } = await asked();
  await user.click(screen.getByRole("button", { name: "Stop" }));
  await screen.findByText(/You stopped the wording/);
  expect(chat.requests[0]?.signal.aborted).toBe(true);
  expect(reply()).toHaveValue(DRAFT);
});

test("a stream that breaks off does not pass for a whole answer", async () => {
  const { chat } = await asked();
  chat.send("token", { text: "It takes" });
  chat.close();
  expect(await screen.findByText(/broke before the answer was complete/)).toBeVisible();
});

test.each([
  [fails("post", "/api/chat", 429, "Too many questions are waiting."), /Too many questions/],
  [http.post("/api/chat", () => HttpResponse.error()), /cannot be reached/],
  [http.post("/api/chat", () => HttpResponse.html("<h1>Bad gateway</h1>", { status: 502 })), /cannot be reached/],
])("a question that fails stays in its box, with the cause (%#)", async (handler, cause) => {
  server.use(handler);
  await submit();
  expect(await screen.findByRole("alert")).toHaveTextContent(cause);
  expect(screen.getByLabelText("Question or ticket")).toHaveValue(QUESTION);
});

test("an internal quote is marked, and cannot be put in the reply", async () => {
  await asked({ citations: [{ ...CITATION, internal: true }] });
  const quote = within(screen.getByRole("article", { name: "Quote 1" }));
  expect(quote.getByText("Internal")).toBeVisible();
  expect(quote.queryByRole("button", { name: "Use in this reply" })).toBeNull();
});

test("a lead can be remembered, unless its request is destructive", async () => {
  const leads = [PASSAGE.chunk_id];
  const parts = [refused("Delete my account.", { leads, reason: "destructive_request" }), refused(QUESTION, { leads })];
  await reopened({ verdict: "REFUSED", citations: [], closest: [PASSAGE], parts });
  const cards = screen.getAllByRole("article", { name: "Passage of Refunds" });
  expect(cards.map((card) => within(card).queryAllByRole("button", { name: "Remember" }).length)).toEqual([0, 1]);
});

test("an expired proposal is renewed as the same proposal, and a viewer sees its run", async () => {
  server.use(
    replies("get", "/api/tools/proposals/p1", { ...PROPOSAL, status: "expired" }),
    http.post("/api/tools/proposals/p1/renew", () => {
      server.use(replies("get", "/api/tools/proposals/p1", PROPOSAL));
      return HttpResponse.json(PROPOSAL);
    }),
  );
  const user = await reopened({ proposals: [PROPOSAL] });
  await screen.findByRole("button", { name: "Propose again" });
  await user.keyboard("p");
  expect(await screen.findByRole("button", { name: "Approve" })).toBeVisible();
  cleanup();

  server.use(replies("get", "/api/session", { accounts_exist: true, caller: { name: "vic", role: "viewer" } }));
  await reopened({ proposals: [{ ...PROPOSAL, status: "executed", decided_by: "ada" }] });
  expect(screen.getByRole("article", { name: /Proposal/ })).toHaveTextContent(/Approved and run.*Decided by ada/);
});

test("the key shows a proposal that is out of sight, and approves it only then", async () => {
  let approvals = 0;
  server.use(
    replies("get", "/api/tools/proposals/p1", PROPOSAL),
    http.post("/api/tools/execute", () => {
      approvals += 1;
      return HttpResponse.json({ proposal: { ...PROPOSAL, status: "executed" } });
    }),
  );
  const user = await reopened({ proposals: [PROPOSAL] });
  const card = screen.getByRole("article", { name: /Proposal/ });
  let top = 2000;
  card.getBoundingClientRect = () => ({ top }) as DOMRect;
  card.scrollIntoView = () => void (top = 300);

  await user.keyboard("p");
  await delay(500);
  expect([top, approvals]).toEqual([300, 0]);
  await user.keyboard("p");
  await waitFor(() => expect(approvals).toBe(1));
});

test("a tool's long number is shown, copied and put in the reply with every digit", async () => {
  const ref = "9007199254740993123";
  const request = { method: "GET", url: "https://shop.example/1", headers: {}, body: null, rehearsal: false };
  const result = { summary: "200 OK", body: { ref: Number(ref) } };
  const run = { ...PROPOSAL, status: "executed" as const, request, result, values: { ref } };
  server.use(replies("get", "/api/tools/proposals/p1", run));
  const kept = keepDraft();
  const user = await reopened({ proposals: [run] });

  expect(screen.getByText(ref)).toBeVisible();
  await user.click(screen.getByRole("button", { name: "Copy" }));
  expect(await navigator.clipboard.readText()).toBe(`ref: ${ref}`);
  await user.click(screen.getByRole("button", { name: "Put ref in the reply" }));
  await waitFor(() => expect(kept.changes).toEqual([{ action: "add_text", text: ref }]));
});

test("every sentence shows its role, and one key makes any of them a request", async () => {
  const [hello, complaint] = ["Hi 🎉!", "My card was charged twice."];
  const sentences = [
    { start: 0, end: 5, role: "courtesy" as const },
    { start: 6, end: 34, role: "request" as const },
    { start: 35, end: 61, role: "context" as const },
  ];
  const question = `${hello} ${QUESTION} ${complaint}`;
  const user = await reopened({ question, sentences });
  const roles = [hello, QUESTION, complaint].map((words) =>
    within(message()).getByText(words, { selector: "[title]" }),
  );
  expect(roles.map(({ title }) => title)).toEqual(["Left out: a courtesy", "A request", "Read as context"]);

  const chat = openChat();
  await user.keyboard("{ArrowRight}");
  expect(roles[0]).toHaveAttribute("aria-current", "true");
  await user.keyboard("{ArrowLeft}q");
  await waitFor(() => expect(chat.requests).toHaveLength(1));
  expect(await chat.requests[0]?.json()).toEqual({ question, conversation_id: "c1", requests: [QUESTION, complaint] });
});

test("the sentence that is picked at first is not a header", async () => {
  const sentences = [
    { start: 0, end: 8, role: "header" as const },
    { start: 9, end: 37, role: "request" as const },
    { start: 38, end: 45, role: "courtesy" as const },
  ];
  await reopened({ question: `Subject: ${QUESTION} Thanks!`, sentences });
  expect(within(message()).getByText("Thanks!", { selector: "[title]" })).toHaveAttribute("aria-current", "true");
});

test("a subject that is part of a request has its own tag, and opens the request", async () => {
  const sentences = [
    { start: 0, end: 8, role: "header" as const },
    { start: 9, end: 19, role: "request" as const },
    { start: 21, end: 49, role: "request" as const },
  ];
  const parts = decision().parts.map((part) => ({ ...part, question: `Locked out. ${QUESTION}` }));
  await reopened({ question: `Subject: Locked out\n\n${QUESTION}`, sentences, parts });

  expect(within(message()).getByText("Locked out")).toHaveAttribute("data-tag", "request");
  expect(screen.getByRole("list", { name: "Requests" })).toHaveTextContent(`Locked out. ${QUESTION}`);
});

test("a message that asks nothing is calm: no request, no hand-off and an empty reply", async () => {
  keepDraft({ text: "" });
  const nothing = { verdict: "REFUSED", reason: "nothing_asked" } as const;
  await reopened({ ...nothing, citations: [], draft: "", parts: [refused("Thanks!", nothing)] });

  expect(screen.getByRole("heading", { name: "Nothing was asked" })).toBeVisible();
  expect(screen.queryByRole("button", { name: "Hand off" })).toBeNull();
  expect(screen.queryByRole("list", { name: "Requests" })).toBeNull();
  expect(reply()).toHaveValue("");
});

test("a likely answer is not called answered, and one key accepts it", async () => {
  const kept = keepDraft({ text: "I am checking." }, { text: QUOTE, parts: [draftPart({ request: QUESTION })] });
  const confidence = { label: "medium", score: 0.5, explanation: "", calibrated: true } as const;
  const likely = { verdict: "REFUSED", reason: "low_confidence", confidence } as const;
  const user = await reopened({
    ...likely,
    citations: [],
    parts: [refused(QUESTION, { ...likely, likely: [CITATION] })],
  });
  expect(screen.getByRole("region", { name: "Likely answer" })).toHaveTextContent(QUOTE);

  await user.keyboard("l");

  await waitFor(() => expect(reply()).toHaveValue(QUOTE));
  expect(kept.changes).toEqual([{ action: "use_likely", turn_id: "t1", request: QUESTION }]);
  expect(screen.queryByRole("region", { name: "Likely answer" })).toBeNull();
  expect(screen.queryByText("Answered")).toBeNull();
});

test("likely steps in the draft cannot be copied until they are accepted", async () => {
  keepDraft({ parts: [draftPart({ kind: "likely" })] }, { parts: [draftPart({})] });
  const user = await reopened();
  expect(screen.getByRole("button", { name: "Copy reply" })).toBeDisabled();
  await user.keyboard("l");
  await waitFor(() => expect(screen.getByRole("button", { name: "Copy reply" })).toBeEnabled());
});

test("a passage found by hand is offered for the likelier request, and the operator can choose the other", async () => {
  const kept = keepDraft();
  records("post", "/api/search", { results: [PASSAGE] });
  const [app, refund] = ["Is there an app?", "When is my refund paid?"];
  const user = await reopened({ verdict: "REFUSED", citations: [], parts: [refused(app), refused(refund)] });
  await user.keyboard("/money{Enter}");
  await waitFor(() => expect(document.querySelector("[role=tabpanel] [aria-busy=true]")).toBeNull());

  await user.keyboard("u");
  await user.selectOptions(screen.getByLabelText("The request that it answers"), app);
  await user.click(screen.getByRole("button", { name: "Use in this reply" }));

  await waitFor(() => expect(kept.changes).toMatchObject([{ request: refund }, { request: app }]));
});

test("U before a search returns uses that search's passage, not the last one's", async () => {
  const kept = keepDraft();
  let release = () => {};
  const released = new Promise<void>((resolve) => (release = resolve));
  server.use(
    http.post("/api/search", async ({ request }) => {
      const { query } = (await request.json()) as { query: string };
      if (query !== QUESTION) await released;
      return HttpResponse.json({ results: [{ ...PASSAGE, chunk_id: query }] });
    }),
  );
  const user = await reopened();
  await user.keyboard("/");
  await screen.findByRole("article", { name: "Passage of Refunds" });

  await user.keyboard("seats{Enter}u");
  release();

  await waitFor(() => expect(kept.changes).toMatchObject([{ chunk_id: "seats" }]));
});

test("what is typed never overwrites a colleague's edit, until the operator says so", async () => {
  const kept = keepDraft();
  const user = await reopened();
  kept.revise({ text: "Bo's words." });

  await user.type(reply(), "!");

  expect(await screen.findByRole("alert")).toHaveTextContent("Bo's words.");
  expect([kept.draft.text, reply()]).toMatchObject(["Bo's words.", { value: `${DRAFT}!` }]);
  await user.click(screen.getByRole("button", { name: "Replace it with mine" }));
  await waitFor(() => expect(kept.draft.text).toBe(`${DRAFT}!`));
});

test("what is typed while the server is down is saved on the next visit", async () => {
  server.use(fails("put", "/api/drafts/t1", 503, "The database is down."));
  const user = await reopened();
  await user.type(reply(), "!");
  await screen.findByText("The database is down.");
  cleanup();

  const kept = keepDraft();
  await reopened();
  await waitFor(() => expect(kept.draft.text).toBe(`${DRAFT}!`));
});

test("a reopened turn says what happened: what was taken out, and that nothing was worded or edited", async () => {
  keepDraft({ text: "I am checking.", left_out: ["Refunds"] });
  await reopened({ wording: { by: "none", notice: null, dropped: [] } }, { reply: DRAFT });

  expect(screen.getByText(/Text from “Refunds” was taken out/)).toBeVisible();
  expect(reply()).toHaveValue("I am checking.");
  expect(screen.getByText("Not worded")).toBeVisible();
  expect(screen.queryByText("Edited")).toBeNull();
});

test("a hand-off's saved note is shown, and is kept when more is added", async () => {
  const posted = records("post", "/api/handoffs", HANDOFF);
  const user = await reopened({ handoff: "The first suggestion." }, { handed_off: HANDOFF });
  await user.keyboard("h");
  await user.type(screen.getByLabelText("Note for the next person"), " Urgent.{Control>}{Enter}{/Control}");

  await waitFor(() => expect(posted).toEqual([{ turn_id: "t1", note: "Ask finance. Urgent.", assignee: "bo" }]));
});

test("Approvals opens on those that wait, also from a link", async () => {
  server.use(
    replies("get", "/api/counts", { ...COUNTS, approvals: 1 }),
    replies("get", "/api/tools/proposals", { items: [], next_cursor: null }),
  );
  openWorkbench("/approvals");
  expect(await screen.findByRole("radio", { name: "Waiting" })).toBeChecked();
});

test("a double click on Mark done closes one hand-off", async () => {
  let open = [HANDOFF, { ...HANDOFF, id: "t2", title: "The second" }];
  server.use(
    http.get("/api/handoffs", () => HttpResponse.json({ items: open, next_cursor: null })),
    http.patch("/api/handoffs/:id", ({ params }) => {
      open = open.filter(({ id }) => id !== params.id);
      return HttpResponse.json(HANDOFF);
    }),
  );
  openWorkbench("/handoffs");
  fireEvent.click(await screen.findByRole("button", { name: "Mark done" }), { detail: 1 });
  await screen.findByRole("heading", { name: "The second" });

  await act(() => Promise.resolve(fireEvent.click(screen.getByRole("button", { name: "Mark done" }), { detail: 2 })));
  await fetch(`${location.origin}/health`);

  expect(open).toHaveLength(1);
});

test("a fault in the template is a sentence beside its field", async () => {
  const error = { code: "invalid_input", message: "handed_off: Empty.", fields: { handed_off: "Empty." } };
  server.use(http.put("/api/template", () => HttpResponse.json({ error }, { status: 422 })));
  const user = openWorkbench("/settings");
  await user.click(await screen.findByRole("button", { name: "Save for the team" }));

  const fault = await screen.findByRole("alert");
  expect(fault.textContent).toBe("Empty.");
  expect(fault.parentElement).toContainElement(screen.getByLabelText("For a request that is handed off"));
});
