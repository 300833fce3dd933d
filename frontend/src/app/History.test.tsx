import { screen, waitFor } from "@testing-library/react";
import { http, HttpResponse } from "msw";
import { expect, test } from "vitest";
import type { Schemas } from "@/api/client";
import { fails, records, replies, server } from "@/test/server";
import { openWorkbench } from "@/test/workbench";

const RULE = "Helmets are free.";
const OWN_ADDRESS = "Our shop is at 12 Mill Road.";
const SUGGESTION: Schemas["Suggestion"] = {
  id: "s1",
  question: "Do you lend helmets?",
  answer: RULE,
  pieces: [
    { text: RULE, removed_as: null },
    { text: OWN_ADDRESS, removed_as: "contact" },
  ],
  placeholders: [],
  other_wordings: [],
  origin: "ticket",
  count: 3,
  status: "waiting",
  answered_by: null,
  conflict: null,
};

const SHARE: Schemas["Estimate"] = { count: 10, total: 20, low: 0.3, high: 0.7 };
const REPORT: Schemas["TrialReport"] = {
  trial: {
    id: "t1",
    name: "past.csv",
    status: "done",
    given: 20,
    drawn: 20,
    run: 20,
    rated: 20,
    earlier_id: null,
    problem: null,
    started_by: "ada",
    created_at: "2025-03-01T10:00:00Z",
  },
  drafted: SHARE,
  handed_off: SHARE,
  rated: null,
  ratings: {},
  strictnesses: {},
  supported: { threshold: 0.8, drafted: { ...SHARE, count: 6 }, rated: null },
  gate: { weights_id: "w1", threshold: 0.6, thresholds: {} },
  gains: [],
  change: null,
  also_imported: 0,
  sections: [],
};
const APPLIED: Schemas["AppliedThreshold"] = {
  strictness: "balanced",
  value: 0.8,
  weights_id: "w1",
  trial_id: "t1",
  applied_by: "ada",
  applied_at: "2025-03-01T11:00:00Z",
};

async function openSuggestion() {
  server.use(
    replies("get", "/api/suggestions", { items: [SUGGESTION], next_cursor: null, totals: { waiting: 1 }, pending: 0 }),
  );
  const user = openWorkbench("/suggestions");
  return { user, answer: await screen.findByRole("textbox", { name: "Answer" }) };
}

test("a suggestion is saved as it is shown, with what was put back and typed", async () => {
  const accepted = records("post", "/api/suggestions/s1/accept");
  const { user } = await openSuggestion();
  await user.click(screen.getByRole("button", { name: /put it back/ }));
  await user.keyboard("e");
  await user.keyboard("{End} Ask at the box office.");
  expect(accepted).toEqual([]);

  await user.keyboard("{Control>}{Enter}{/Control}");

  const answer = `${RULE} ${OWN_ADDRESS} Ask at the box office.`;
  await waitFor(() => expect(accepted).toEqual([{ question: SUGGESTION.question, answer }]));
});

test("a suggestion that could not be saved stays, with its edit and the cause", async () => {
  server.use(fails("post", "/api/suggestions/s1/accept", 503, "The database is down."));
  const { user, answer } = await openSuggestion();
  await user.type(answer, " Always.{Escape}");

  await user.keyboard("a");

  expect(await screen.findByRole("alert")).toHaveTextContent("The database is down.");
  expect(screen.getByRole("textbox", { name: "Answer" })).toHaveValue(`${RULE} Always.`);
});

test("the threshold that the ratings support is applied with one button, and reverted with another", async () => {
  let applied: Schemas["AppliedThreshold"] | null = null;
  server.use(
    replies("get", "/api/trials", { items: [REPORT.trial] }),
    replies("get", "/api/trials/t1", REPORT),
    replies("get", "/api/trials/t1/tickets", { items: [], next_cursor: null }),
    http.get("/api/threshold", () => HttpResponse.json({ applied })),
    http.put("/api/threshold", () => HttpResponse.json((applied = APPLIED))),
    http.delete("/api/threshold", () => {
      applied = null;
      return new HttpResponse(null, { status: 204 });
    }),
  );
  const user = openWorkbench("/trial");
  await user.click(await screen.findByRole("radio", { name: "Report" }));
  expect(await screen.findByText(/would draft 30% of these tickets, instead of 50%/)).toBeVisible();

  await user.click(await screen.findByRole("button", { name: "Apply this threshold" }));

  expect(await screen.findByText(/threshold of 0.80 is in force/)).toBeVisible();
  expect(screen.queryByRole("button", { name: "Apply this threshold" })).toBeNull();
  await user.click(screen.getByRole("button", { name: "Revert" }));
  expect(await screen.findByRole("button", { name: "Apply this threshold" })).toBeVisible();
});
