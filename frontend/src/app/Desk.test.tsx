import { screen, waitFor, within } from "@testing-library/react";
import { http, HttpResponse } from "msw";
import { expect, test } from "vitest";
import type { Schemas } from "@/api/client";
import { answer, CITATION, decision, DRAFT, PROPOSAL, QUESTION, QUOTE } from "@/test/examples";
import { fails, openChat, replies, server } from "@/test/server";
import { openWorkbench } from "@/test/workbench";

const reply = () => screen.getByLabelText("Reply to the customer");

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
  await screen.findByLabelText("Reply to the customer");
  return { user, chat };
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
  const { user, chat } = await asked();
  await user.type(reply(), ", Ada");
  chat.send("done", answer({ draft: "Worded." }));

  const offer = await screen.findByRole("button", { name: "Use the wording" });
  expect(reply()).toHaveValue(`${DRAFT}, Ada`);
  await user.click(offer);
  expect(reply()).toHaveValue("Worded.");
  await user.click(screen.getByRole("button", { name: "Undo" }));
  expect(reply()).toHaveValue(`${DRAFT}, Ada`);
});

test("copying records whether the draft was edited, and a letter typed in it is no hotkey", async () => {
  const kept: unknown[] = [];
  server.use(
    http.put("/api/turns/t1/reply", async ({ request }) => {
      kept.push(await request.json());
      return new HttpResponse(null, { status: 204 });
    }),
  );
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

test("a proposal that has expired since says so, and can be proposed again", async () => {
  const again = { ...PROPOSAL, id: "p2" };
  server.use(
    replies("get", "/api/tools/proposals/p1", { ...PROPOSAL, status: "expired" }),
    replies("get", "/api/tools/proposals/p2", again),
    replies("post", "/api/tools/propose", again),
  );
  const { user } = await asked({ proposals: [PROPOSAL] });
  await user.click(await screen.findByRole("button", { name: "Propose again" }));
  expect(await screen.findByRole("button", { name: "Approve" })).toBeVisible();
});
