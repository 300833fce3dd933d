import { screen, within } from "@testing-library/react";
import { expect, test } from "vitest";
import type { Schemas } from "@/api/client";
import { PASSAGE, QUESTION } from "@/test/examples";
import { replies, server } from "@/test/server";
import { openWorkbench } from "@/test/workbench";

const GAP: Schemas["Gap"] = {
  id: "g1",
  request: QUESTION,
  kind: "not_recognised",
  status: "open",
  lead: PASSAGE,
  conflict: [],
  closed_by: null,
  other_wordings: [],
  count: 2,
  answered: 0,
  first_asked_at: "2025-03-01T10:00:00Z",
  last_asked_at: "2025-03-02T10:00:00Z",
};

test("the answer can be written even where an article seems to hold it", async () => {
  server.use(
    replies("get", "/api/activity", { days: [] }),
    replies("get", "/api/gaps", { items: [GAP], total: 1, pending: 0 }),
  );
  const user = openWorkbench("/gaps");
  expect(await screen.findByRole("link", { name: "Find the passage" })).toBeVisible();
  await user.click(screen.getByRole("button", { name: "Write the answer" }));
  expect(within(screen.getByRole("dialog")).getByLabelText("Question")).toHaveValue(QUESTION);
});
