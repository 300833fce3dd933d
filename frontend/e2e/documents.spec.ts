import { addFiles, ask, dropFile, expect, expectAccessible, goTo, quoteOnly, region, test } from "./support/fixtures";

test.beforeEach(async ({ page }) => {
  await quoteOnly(page);
  await page.goto("/");
});

test("each file gets a status, and the first upload offers to remove the samples", async ({ page }) => {
  await addFiles(page, { "parking.md": "# Parking\n\nVisitors park in bay four.", "broken.pdf": "not a PDF" });
  await expect(region(page, "Files just read").getByRole("listitem")).toHaveText([/^Failedbroken/, /^Addedparking/]);
  await expect(page.getByRole("button", { name: "Remove the samples" })).toBeVisible();

  await page.getByLabel("Status", { exact: true }).selectOption("Failed");
  const rows = page.getByRole("table").locator("tbody tr");
  await expect(rows).toHaveText([/broken\.pdf/]);
  await expectAccessible(page);
  await page.getByRole("button", { name: "Delete broken.pdf" }).click();
  await page.getByRole("button", { name: "Delete", exact: true }).click();
  await expect(page.getByText("No document matches")).toBeVisible();

  await page.getByRole("radio", { name: "Sources" }).check();
  await expect(page.getByRole("table")).toContainText("Fictional samples");
  await expectAccessible(page);
});

test("markup in a document stays text, and an emoji does not shift the quote", async ({ page }) => {
  const sentence = "The llama enclosure opens at nine each morning.";
  const text = `# Zoo 🦙🦙\n\n![logo](/logo.png) \`<img src=/tag.png>\` 🎉🎉🎉\n\n## Llamas\n\n${sentence}`;
  await goTo(page, "Documents");
  await expect(page.getByRole("table")).toBeVisible();
  await dropFile(page, "<b>zoo.md", text);
  await expect(region(page, "Files just read")).toContainText("<b>zoo.md");

  await ask(page, "When does the llama enclosure open?");
  await page.keyboard.press("d");
  const sheet = page.getByRole("dialog");
  await expect(sheet.locator("mark").last()).toHaveText(sentence);
  await expect(sheet).toContainText("<img src=/tag.png>");
  await expect(sheet.locator("img")).toHaveCount(0);

  // After a reload of a shared link, only the offsets say where the quote is.
  const address = page.url();
  await page.goto("/");
  await page.goto(address);
  await sheet.getByRole("radio", { name: "Extracted text" }).check();
  await expect(sheet.locator("mark").last()).toHaveText(sentence);
});

test("sources that disagree are shown side by side with their dates", async ({ page }) => {
  await addFiles(page, {
    "hoodies.md": "# Hoodie delivery\n\nA hoodie is delivered within 5 days.",
    "shop.md": "# Shop questions\n\nA hoodie is delivered within 12 days.",
  });
  await ask(page, "Within how many days is a hoodie delivered?");
  await expect(region(page, "Verdict").getByRole("heading")).toHaveText("Sources disagree");
  const sides = page.getByRole("list", { name: "Sources that disagree" }).getByRole("listitem");
  await expect(sides.filter({ hasText: "5 days" })).toContainText("Updated");
  await expect(sides.filter({ hasText: "12 days" })).toContainText("Updated");
  await expectAccessible(page);
});
