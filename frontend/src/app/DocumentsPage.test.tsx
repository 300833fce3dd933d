import { screen } from "@testing-library/react";
import { http, HttpResponse } from "msw";
import { expect, test } from "vitest";
import type { Schemas } from "@/api/client";
import { fails, replies, server } from "@/test/server";
import { openWorkbench } from "@/test/workbench";

const JOB: Schemas["Job"] = {
  id: "j1",
  source_id: "s1",
  label: "Shared drive",
  started_by: "(command line)",
  started_at: "2025-03-01T10:00:00Z",
  cancelled: false,
  progress: {
    files_done: 1250,
    files_total: 5000,
    pages_done: 0,
    pages_total: 0,
    chunks_done: 90,
    chunks_total: 100,
    share_done: 0.25,
    seconds_left: 300,
    filename: "terms.pdf",
  },
};

test("a running job shows its progress and the time left, and can be cancelled", async () => {
  server.use(
    replies("get", "/api/jobs", { items: [JOB] }),
    http.post("/api/jobs/j1/cancel", () => {
      server.use(replies("get", "/api/jobs", { items: [{ ...JOB, cancelled: true }] }));
      return new HttpResponse(null, { status: 204 });
    }),
  );
  const user = openWorkbench("/documents");
  expect(await screen.findByRole("progressbar")).toHaveAttribute("aria-valuenow", "25");
  expect(screen.getByText("1,250 of 5,000 files · 90 of 100 chunks · about 5 minutes left")).toBeVisible();
  await user.click(screen.getByRole("button", { name: "Cancel" }));
  expect(await screen.findByRole("button", { name: "Cancelling" })).toBeVisible();
});

test("a list that cannot be read is an error to retry, and not an empty library", async () => {
  server.use(fails("get", "/api/documents", 503, "The database is down."));
  const user = openWorkbench("/documents");
  expect(await screen.findByRole("alert")).toHaveTextContent("The database is down.");
  expect(screen.queryByText("No documents yet")).toBeNull();

  server.resetHandlers();
  await user.click(screen.getByRole("button", { name: "Try again" }));
  expect(await screen.findByText("No documents yet")).toBeVisible();
});

test("a degraded server is not called working when it names no part", async () => {
  server.use(replies("get", "/health", { status: "degraded", dependencies: {} }));
  openWorkbench("/documents");
  expect(await screen.findByRole("button", { name: "Health: Something is down" })).toBeVisible();
});

test("a dependency that is down is named on every page, with its remedy", async () => {
  const ollama = { status: "down", detail: "Start it with `ollama serve`." };
  server.use(replies("get", "/health", { status: "degraded", dependencies: { ollama } }));
  const user = openWorkbench("/documents");
  await user.click(await screen.findByRole("button", { name: "Health: Ollama is down" }));
  expect(screen.getByRole("dialog")).toHaveTextContent("Start it with ollama serve.");
});
