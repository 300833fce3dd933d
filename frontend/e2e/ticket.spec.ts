import { addFiles, ask, dropFile, expect, expectAccessible, goTo, quoteOnly, region, test } from "./support/fixtures";

const TICKET = `Hi team,

What does the sentry-trace header do? How do I reset my password? Is there parking at your office?

Thanks,
Dana Whitfield
dana@example.com`;

const EMAIL = `From: Lee <lee@example.com>
Subject: Locked out
Content-Type: text/plain; charset=utf-8
Content-Transfer-Encoding: quoted-printable

Hello,

How do I reset my pass=
word?

Regards,
Lee`;

test.beforeEach(async ({ page }) => {
  await quoteOnly(page);
  await page.goto("/conversations");
  await expect(page.getByRole("heading", { name: "Conversations" })).toBeVisible();
});

test("a ticket goes to a copied reply and a hand-off without the mouse, and a new article closes its gap", async ({
  page,
}) => {
  await page.evaluate((text) => navigator.clipboard.writeText(text), TICKET);
  await page.keyboard.press("ControlOrMeta+V");
  await expect(page.getByLabel("Question or ticket")).toHaveValue(TICKET);
  await page.keyboard.press("Enter");

  await expect(page.getByRole("list", { name: "Requests" }).getByRole("listitem")).toHaveText([
    /header do\?Answered/,
    /reset my password\?Answered/,
    /parking at your office\?Nothing found/,
  ]);
  await expect(page.getByRole("status", { name: "Verdict" })).toHaveText(/^Partly answered/);

  await page.keyboard.press("c");
  await expect(page.getByRole("button", { name: "Copied" })).toBeVisible();
  const reply = await page.evaluate(() => navigator.clipboard.readText());
  expect(reply).toContain("https://help.example.com/trace-headers");
  expect(reply).toContain("https://help.example.com/passwords");
  expect(reply).toMatch(/checking with a colleague/);
  expect(reply).not.toMatch(/\[\d\]|\*\*|Dana/);
  await expectAccessible(page);

  await page.keyboard.press("h");
  await expect(page.getByLabel("Note for the next person")).toBeFocused();
  await page.keyboard.press("ControlOrMeta+Enter");
  await expect(page.getByRole("button", { name: "Handed off" })).toBeVisible();

  await page.keyboard.press("?");
  await expect(page.getByRole("dialog", { name: "Keys" }).getByText("Copy the reply")).toBeInViewport();
  await expectAccessible(page);
  await page.keyboard.press("Escape");

  await page.keyboard.press("Shift+H");
  const note = page.getByRole("article", { name: "Hand-off note" });
  await expect(note).toContainText("parking at your office");
  await expectAccessible(page);
  await note.getByRole("button", { name: "Mark done" }).click();
  await page.getByRole("radio", { name: "Done" }).check();
  await expect(note).toContainText("Done by");

  await page.keyboard.press("Shift+G");
  const gap = page.getByRole("row").filter({ hasText: "parking at your office?" });
  await expect(gap).toContainText("Nothing is written");
  await expectAccessible(page);

  await addFiles(page, {
    "parking.md": "# Parking\n\nYes, there is parking at our office, in the yard behind the building.",
  });
  await goTo(page, "Gaps");
  await expect(gap).toContainText("Closed");
  await expect(gap.getByRole("link")).toHaveText("Parking");
});

test("a dropped e-mail is read, corrected, marked wrong and erased", async ({ page }) => {
  await goTo(page, "New question");
  await expect(page.getByLabel("Question or ticket")).toBeFocused();
  await dropFile(page, "locked-out.eml", EMAIL);
  const requests = page.getByRole("list", { name: "Requests" });
  await expect(requests).toContainText("How do I reset my password?");

  const reply = page.getByLabel("Reply to the customer");
  await expect(reply).toHaveValue(/Kind regards$/);
  await reply.fill(`${await reply.inputValue()}\nAda`);
  await page.getByRole("button", { name: "Correct" }).click();
  await page.getByLabel("What the message asks").fill("How long is the password reset link valid?");
  await page.getByRole("button", { name: "Ask again" }).click();
  await expect(requests).toContainText("How long is the password reset link valid?");
  await expect(reply, "the edit outlives the correction").toHaveValue(/60 minutes.*Kind regards\nAda$/s);

  await page.getByRole("button", { name: "Mark wrong" }).click();
  await page.getByRole("dialog").getByRole("button", { name: "Mark wrong" }).click();
  await expect(page.getByRole("button", { name: "Marked wrong" })).toBeVisible();
  const address = page.url();

  await goTo(page, "Feedback");
  await page.getByRole("radio", { name: "Marked wrong" }).check();
  await expect(page.getByRole("table")).toContainText("reset link valid");
  const [cases] = await Promise.all([page.waitForEvent("download"), page.getByText("Export cases").click()]);
  expect(cases.suggestedFilename()).toBe("cases.csv");

  await goTo(page, "Conversations");
  await page.getByLabel("Search conversations").fill("locked out lee");
  await expect(page.getByRole("table").getByRole("link")).toHaveCount(1);
  await expectAccessible(page);
  await page.getByRole("button", { name: "Erase this conversation" }).click();
  await page.getByRole("button", { name: "Erase", exact: true }).click();
  await expect(page.getByText("No conversation holds those words")).toBeVisible();
  await page.goto(address);
  await expect(page.getByText("Nothing is kept here")).toBeVisible();
});

test("a passage found by hand joins the reply, and once remembered it answers the question", async ({ page }) => {
  // A team's own name for something, which no model could know.
  const question = "What is the Bluebird promise?";
  await ask(page, question);
  const reply = page.getByLabel("Reply to the customer");
  await expect(reply).toHaveValue(/checking with a colleague/);

  await page.keyboard.press("/");
  await page.keyboard.type("refund window");
  const passage = page
    .getByRole("article", { name: "Passage of Refund policy" })
    .filter({ hasText: "14 days" })
    .first();
  await expect(page.getByLabel("Search the documents")).toHaveValue("refund window");
  await expect(page.getByRole("tabpanel").locator("[aria-busy=true]")).toHaveCount(0);
  await passage.getByRole("button", { name: "Use in this reply" }).click();
  await expect(reply).toHaveValue(/14 days/);
  await expect(reply).not.toHaveValue(/checking with a colleague/);

  await passage.getByRole("button", { name: "Remember" }).click();
  await expect(page.getByRole("dialog").getByLabel("Question")).toHaveValue(question);
  await page.keyboard.press("Enter");
  await expect(passage.getByRole("button", { name: "Remembered" })).toBeVisible();
  await ask(page, question);
  await expect(region(page, "Verdict").getByRole("heading")).toHaveText("Answered, as confirmed");

  await goTo(page, "Feedback");
  await expect(page.getByRole("table")).toContainText(question);
  await expectAccessible(page);
  await goTo(page, "Search");
  await page.getByLabel("Search the documents").fill("refund window");
  await expect(passage).toBeVisible();
  await expectAccessible(page);
});

test("a written reply is saved as an answer, after it is shown with personal details masked", async ({ page }) => {
  const question = "Do you sponsor marathons?";
  await ask(page, question);
  await page
    .getByLabel("Reply to the customer")
    .fill("We sponsor marathons each spring. We will call +1 415 555 0134.");
  await page.getByRole("button", { name: "Save as an answer" }).click();
  const preview = page.getByRole("dialog").getByRole("textbox", { name: "Answer" });
  await expect(preview).toHaveValue(/each spring/);
  await expect(preview).not.toHaveValue(/555/);
  await page.getByRole("button", { name: "Save as a document" }).click();
  await expect(page.getByRole("dialog")).toContainText("Saved as");
  await page.keyboard.press("Escape");

  await ask(page, question);
  await expect(page.getByLabel("Reply to the customer")).toHaveValue(/each spring/);
});
