import { fireEvent, screen, waitFor, within } from "@testing-library/react";
import { http, HttpResponse } from "msw";
import { expect, test } from "vitest";
import type { Schemas } from "@/api/client";
import { COUNTS, DRAFT, PROPOSAL, QUESTION, transcript } from "@/test/examples";
import { keepDraft, records, replies, server } from "@/test/server";
import { openWorkbench } from "@/test/workbench";

const AT = "2025-03-01T10:00:00Z";
const reply = () => screen.getByLabelText("Reply to the customer");
const send = () => screen.getByRole("button", { name: "Send" });

function message(id: string, body: string): Schemas["TicketMessage"] {
  const sent = { sender: "dana@customer.example", sent_at: AT, attachments: [], delivery: null, delivery_note: null };
  return { id, kind: "customer", body, turn_id: null, ...sent };
}

/** Two tickets that are ready to send, with the first open on the desk. */
async function openTicket(delivery: Schemas["Proposal"]["status"] = "executed") {
  const kept = keepDraft();
  const messages = [{ ...message("m1", QUESTION), turn_id: "t1" as string | null }];
  const ticket = (id: string) => ({
    ...{ id, conversation_id: id, subject: `About ${id}`, preview: QUESTION, status: "open", lane: "ready" },
    ...{ sender: "dana@customer.example", sender_name: "Dana", assignee: null, problem: null, waiting_since: AT },
    ...{ draft: kept.draft.text, version: kept.draft.version, messages },
  });
  server.use(
    replies("get", "/api/counts", { ...COUNTS, has_tickets: true, lanes: { ready: 2, person: 100 }, approvals: 3 }),
    replies("get", "/api/inbox", { items: [ticket("c1"), ticket("c2")], next_cursor: null }),
    replies("get", "/api/conversations/:id", transcript()),
    http.get("/api/inbox/:id", ({ params }) => HttpResponse.json(ticket(String(params.id)))),
  );
  const sent = records("post", "/api/inbox/:id/send", { ...PROPOSAL, status: delivery });
  const user = openWorkbench();
  await waitFor(() => expect(screen.getByRole("link", { name: /About c1/ })).toHaveFocus());
  await user.keyboard("{Enter}");
  await waitFor(() => expect(reply()).toHaveValue(DRAFT));
  return { user, kept, messages, sent };
}

test("the Inbox is the first page, and a held key sends the edited reply and no other", async () => {
  const { user, kept, sent } = await openTicket();
  expect(screen.getByRole("navigation")).toHaveTextContent(/Inbox\s*99\+.*Approvals\s*3/);

  await user.keyboard("e{End}!{Escape}s");
  await screen.findByRole("link", { name: "Sent: About c1" });
  await waitFor(() => expect(send()).toBeEnabled());
  fireEvent.keyDown(document.body, { key: "s", repeat: true });

  expect(screen.getByRole("heading", { name: "About c2" })).toBeVisible();
  await waitFor(() => expect(send()).toHaveAttribute("aria-disabled", "false"));
  expect([sent, kept.draft.text.includes("!")]).toEqual([[{ version: 2 }], true]);
});

test.each(["Send", "Close"])("%s waits until a message that came meanwhile has been read", async (act) => {
  const { user, messages, sent } = await openTicket();
  const changed = records("patch", "/api/inbox/:id");
  messages.push(message("m2", "Never mind, I found it."));

  await user.click(screen.getByRole("button", { name: act }));

  expect(await screen.findByRole("alert")).toHaveTextContent("has a new message");
  expect(await within(screen.getByRole("region", { name: "Thread" })).findByText(/Never mind/)).toBeVisible();
  expect([...sent, ...changed]).toEqual([]);
  await user.click(screen.getByRole("button", { name: "I have read it" }));
  await user.click(screen.getByRole("button", { name: act }));
  await waitFor(() => expect([...sent, ...changed]).toHaveLength(1));
});

test("a text that the operator has not seen is not sent", async () => {
  const { user, kept, sent } = await openTicket();
  kept.revise({ text: "Bo's words." });

  await user.click(send());

  expect(await screen.findByRole("alert")).toHaveTextContent("the draft has just changed");
  expect([sent, reply()]).toMatchObject([[], { value: "Bo's words." }]);
});

test("a reply that may not have gone out keeps the operator on its ticket", async () => {
  const { user, sent } = await openTicket("unknown");
  await user.click(send());
  await waitFor(() => expect([sent.length, send().getAttribute("aria-disabled")]).toEqual([1, "false"]));
  expect(screen.getByRole("heading", { name: "About c1" })).toBeVisible();
});
