import { readFile } from "node:fs/promises";
import type { Page } from "@playwright/test";
import { dropFile, expect, expectAccessible, goTo, test } from "./support/fixtures";

const RULE = "We accept bitcoin on all yearly plans.";
const BITCOIN = "Do you accept bitcoin?";

const solved = (name: string) =>
  `Paying,"Hello,\n\n${BITCOIN}\n\n${name}","Hi ${name},\n\n${RULE} I've added a $15 credit to your account.\n\nRegards,\nAda"`;
const SOLVED = [
  "Betreff,Anfrage,Antwort",
  "Fax,Do you have a fax machine?,We do not use fax machines in any of our offices.",
  'Oops,"Never closed,',
  solved("Dana"),
  solved("Ole"),
].join("\n");
const PAST = [
  "Subject,Description,Reply",
  `,${BITCOIN},"Yes, on yearly plans."`,
  ",What does the sentry-trace header do?,It links the spans of one trace.",
  ",What is the capital of France?,Paris.",
].join("\n");

async function rateAll(page: Page, positions: number[]) {
  for (const position of positions) {
    const ticket = page.getByRole("article", { name: `Ticket ${position}` });
    await expect(ticket).toBeVisible();
    // A key that is pressed again at once is taken for a bounce.
    await page.waitForTimeout(450);
    const text = await ticket.innerText();
    await page.keyboard.press(text.includes("Send as it is") ? "1" : text.includes(BITCOIN) ? "5" : "4");
  }
  await expect(page.getByRole("status").filter({ hasText: "run," })).toHaveText("Done: 3 of 3 run, 3 rated");
}

test("an accepted suggestion shows as a gain in the second run of a trial", async ({ page }) => {
  const row = (name: string) => page.getByRole("row", { name }).first();
  await page.goto("/trial");
  await expect(page.getByText("No trial yet")).toBeVisible();
  await dropFile(page, "past.csv", PAST);
  await expect(page.getByText("Done: 3 of 3 run")).toBeVisible();
  await page.getByRole("radio", { name: "Report" }).check();
  await expect(page.getByText("No ticket is rated yet")).toBeVisible();
  await page.getByRole("radio", { name: "Rate" }).check();
  await rateAll(page, [1, 2, 3]);
  await expectAccessible(page);
  await page.getByRole("radio", { name: "Report" }).check();
  await expect(row("Sendable")).toContainText("1 of 3");
  await expect(row(BITCOIN)).toContainText("Write an answer");

  await goTo(page, "Suggestions");
  await expect(page.getByText("Nothing to review")).toBeVisible();
  await dropFile(page, "solved.csv", SOLVED);
  await page.getByLabel("Customer’s message").selectOption("Anfrage");
  await page.getByLabel("Team’s reply").selectOption("Antwort");
  await page.getByRole("button", { name: "Read these columns" }).click();
  await expect(page.getByText("solved.csv: 3 tickets imported.")).toBeVisible();
  await expect(page.getByText("Line 3: Its quotation marks do not pair up.")).toBeVisible();
  const suggestions = page.getByRole("list", { name: "Suggestions" }).getByRole("listitem");
  await expect(suggestions).toHaveText([`2×${BITCOIN}`, /^1×.*fax/]);
  await expect(page.getByRole("textbox", { name: "Answer" })).toHaveValue(RULE);
  await expect(page.locator("del")).toHaveText([/^Hi /, /\$15 credit/, /Ada$/]);
  await expectAccessible(page);
  await page.keyboard.press("a");
  await expect(suggestions).toHaveText([/fax/]);
  await page.keyboard.press("x");
  await expect(page.getByText("Nothing to review")).toBeVisible();

  await goTo(page, "Trial");
  await page.getByRole("button", { name: "Run again" }).click();
  await expect(page.getByText("Done: 3 of 3 run, 2 rated")).toBeVisible();
  await page.getByRole("radio", { name: "What changed" }).check();
  await expect(page.getByRole("article")).toContainText(RULE);
  await page.keyboard.press("1");
  await page.getByRole("radio", { name: "Report" }).check();
  await expect(row("Sendable")).toContainText("2 of 3");
  await expectAccessible(page);
  const saving = page.waitForEvent("download");
  await page.getByRole("link", { name: "Save the report" }).click();
  expect(await readFile(await (await saving).path(), "utf8")).toContain("Newly drafted: 1.");
});

test("a running trial shows its progress, and can be cancelled", async ({ page }) => {
  const rows = Array.from({ length: 300 }, (_, number) => `Is there a branch in district ${number}?`);
  await page.goto("/trial");
  await expect(page.getByRole("button", { name: "New trial" })).toBeVisible();
  await dropFile(page, "many.csv", ["Description,Reply", ...rows.map((row) => `${row},No.`)].join("\n"));
  await expect(page.getByRole("progressbar", { name: "Tickets run" })).toBeVisible();
  await page.getByRole("button", { name: "Cancel" }).click();
  await expect(page.getByText(/^Cancelled: \d+ of 300 run/)).toBeVisible();
});
