import { screen } from "@testing-library/react";
import { expect, test } from "vitest";
import { replies, server } from "@/test/server";
import { openWorkbench } from "@/test/workbench";

test("a change of documents names its files", async () => {
  const details = { files: [{ filename: "refunds.md" }, { filename: "plans.pdf" }] };
  const event = { id: "1", type: "documents_changed", timestamp: "2025-03-01T10:00:00Z", actor: "ada", details };
  server.use(
    replies("get", "/api/audit", { items: [event], next_cursor: null }),
    replies("get", "/api/audit/types", { items: [event.type] }),
  );
  openWorkbench("/audit");
  expect(await screen.findByRole("row", { name: /Documents changed/ })).toHaveTextContent("refunds.md, plans.pdf");
});

test("the page says what is not masked, and exports what the filters show", async () => {
  server.use(
    replies("get", "/api/audit", { items: [], next_cursor: null }),
    replies("get", "/api/audit/types", { items: [] }),
  );
  const user = openWorkbench("/audit");
  expect(await screen.findByText(/where they are recognised.*Names and postal addresses are not masked/)).toBeVisible();

  await user.type(screen.getByLabelText("Search the details"), "Olga");
  const link = await screen.findByRole("link", { name: "Export these" });
  await expect.poll(() => link.getAttribute("href")).toContain("/api/audit/export?text=Olga&");
});
