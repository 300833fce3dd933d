import { ask, expect, expectAccessible, goTo, region, test } from "./support/fixtures";

test.beforeEach(({ page }) => page.goto("/"));

test("a covered question streams a cited answer, with its quote, document and scores", async ({ page }) => {
  await expect(page.getByRole("button", { name: "Health: All working" })).toBeVisible();
  await expectAccessible(page);
  await ask(page, "What does the sentry-trace header carry?");
  await expect(region(page, "Verdict").getByRole("heading")).toHaveText("Answered");

  const answer = page.getByRole("article", { name: "Answer" });
  await expect(answer).toHaveAttribute("aria-busy", "false", { timeout: 200_000 });
  await expect(answer).toContainText("trace");
  await expect(region(page, "Question"), "the notice names the model that Ollama ran").toContainText("SmolLM2");
  await expectAccessible(page);

  await page.getByRole("tab", { name: "Retrieval" }).click();
  const best = page.getByRole("list", { name: "Retrieved passages" }).getByRole("listitem").first();
  await expect(best).toContainText("#1");
  for (const name of ["Vector", "BM25", "Fused", "Rerank"]) {
    await expect(best.getByRole("meter", { name })).toHaveAttribute("aria-valuenow", /^[1-9]/);
  }
  await expectAccessible(page);
  await page.getByRole("tab", { name: "Details" }).click();
  await expectAccessible(page);

  await answer.getByRole("button", { name: "Open quote 1" }).first().click();
  const quote = page.getByRole("article", { name: "Quote 1" });
  await expect(quote).toBeFocused();
  const marked = await quote.locator("mark").allTextContents();
  expect(marked.join("")).toContain("carries the trace ID");

  await quote.getByRole("link", { name: /trace-headers\.md/ }).click();
  await expect(page.getByRole("dialog").locator("mark")).toHaveText(marked);
  await expect(page.getByRole("dialog")).toContainText("Fictional sample");
  await expectAccessible(page);
});

test("a version question proposes the check, approving runs it, and Audit shows it", async ({ page }) => {
  await ask(page, "Is JavaScript SDK version 99.0 supported?");
  const proposal = page.getByRole("article", { name: "Proposal: check_supported_sdk_version" });
  await expect(proposal.getByRole("definition")).toContainText([/javascript/i, "99.0"]);

  await proposal.getByRole("button", { name: "Approve" }).click();
  await expect(proposal).toContainText("Approved and run");
  await page.reload();
  await expect(proposal).toContainText("Approved and run");
  await expect(proposal.getByRole("button", { name: "Approve" })).toHaveCount(0);

  await goTo(page, "Approvals");
  await page.getByRole("radio", { name: "All" }).check();
  await expect(proposal).toContainText("Approved and run");
  await expectAccessible(page);

  await goTo(page, "Audit");
  await page.getByLabel("Search the details").fill("check_supported_sdk_version");
  await expect(page.getByRole("row").filter({ hasText: "check_supported_sdk_version" })).toContainText([
    /Tool result/,
    /Tool approved/,
    /Tool proposed/,
  ]);
  await page.getByRole("button", { name: "Verify the chain" }).click();
  await expect(page.getByText(/is intact/)).toBeVisible();
  await expectAccessible(page);
});

test("a question from outside the documents is handed off", async ({ page }) => {
  await ask(page, "What is the capital of France?");
  await expect(region(page, "Verdict").getByRole("heading")).toHaveText("Nothing found");
  await expect(page.getByRole("article", { name: "Answer" })).toHaveCount(0);
  await expect(region(page, "Question")).toContainText("Next step");

  await page.getByRole("button", { name: "Hand off" }).click();
  await expectAccessible(page);
  await page.getByRole("dialog").getByRole("button", { name: "Hand off" }).click();
  await expect(page.getByRole("button", { name: "Handed off" })).toBeVisible();
});

test("a destructive request is refused, beside the documented procedure", async ({ page }) => {
  await ask(page, "Delete our production project");
  await expect(region(page, "Verdict").getByRole("heading")).toHaveText("Refused: destructive request");
  await expect(region(page, "Evidence")).toContainText("The documented procedure");
  await expect(region(page, "Evidence")).toContainText("delete-a-project.md");
});

test("the API's documentation works with nothing from another host", async ({ page }) => {
  await page.goto("/docs");
  await expect(page.locator("[data-path='/api/ask']")).toBeVisible();
});
