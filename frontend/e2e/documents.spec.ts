import type { Browser } from "@playwright/test";
import { addFiles, ask, dropFile, expect, expectAccessible, goTo, quoteOnly, region, test } from "./support/fixtures";

/** `above` is the blank height before the text, in pixels. */
async function pictureOf(browser: Browser, paragraphs: string[], above = 40) {
  const page = await browser.newPage({ viewport: { width: 900, height: above + 200 } });
  await page.setContent(`<body style="font: 24px sans-serif; margin: ${above}px 40px 0"><p>${paragraphs.join("<p>")}`);
  const picture = await page.screenshot();
  await page.close();
  return picture;
}

test.beforeEach(async ({ page }) => {
  await quoteOnly(page);
  await page.goto("/");
});

test("each file gets a status, and the first upload offers to remove the samples", async ({ page }) => {
  await addFiles(page, { "parking.md": "# Parking\n\nVisitors park in bay four.", "broken.pdf": "not a PDF" });
  await expect(region(page, "Files just read").getByRole("listitem")).toHaveText([/^Failedbroken/, /^Addedparking/]);
  await expect(page.getByRole("button", { name: "Remove the samples" })).toBeVisible();

  const laptop = page.viewportSize()!;
  await page.setViewportSize({ width: 390, height: 844 });
  for (const words of [page.getByText("You have documents of your own"), page.getByRole("columnheader").first()]) {
    expect((await words.boundingBox())?.width, "on a phone, nothing squeezes the words").toBeGreaterThan(150);
  }
  await page.setViewportSize(laptop);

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

test("what was left out can be seen, and a document is replaced from the report or from its row", async ({ page }) => {
  await addFiles(page, { "shop/wrapping.md": "Gift wrapping is free." });
  await addFiles(page, { "wrapping.md": "Gift wrapping costs ~~$2~~ $3. <!-- Ask Ann. -->" });
  const report = region(page, "Files just read");
  await expect(report).toContainText("Left out: 1 comment, 1 crossed-out part.");
  await report.getByRole("link", { name: "wrapping.md" }).click();
  await page.getByText("Show what was left out").click();
  const omissions = page.getByRole("list", { name: "Left out" }).getByRole("listitem");
  await expect(omissions).toHaveText(["CommentAsk Ann.", "Crossed out$2"]);
  await expectAccessible(page);
  await page.keyboard.press("Escape");

  const rows = page.getByRole("row").filter({ hasText: "wrapping" });
  await report.getByRole("button", { name: "Replace shop/wrapping.md" }).click();
  await expect(rows).toHaveCount(1);

  await rows.getByRole("button", { name: "Replace wrapping.md" }).click();
  const buffer = Buffer.from("Gift wrapping costs $4.");
  await page.getByLabel("New version").setInputFiles({ name: "final (2).txt", mimeType: "text/plain", buffer });
  await page.getByRole("button", { name: "Replace", exact: true }).click();
  await expect(rows).toHaveText([/wrapping\.txt/]);

  await page.getByLabel("Add as internal").check();
  await addFiles(page, { "copy.txt": buffer.toString() });
  await report.getByRole("button", { name: "Make the public copy internal" }).click();
  await expect(rows).toHaveText([/Internal/]);
});

test("a quote from a scan is marked on its page, and a pasted screenshot is read", async ({ page, browser }) => {
  const sentence = "The sauna closes at ten each evening.";
  const buffer = await pictureOf(browser, ["Towels are handed out at the front desk.", sentence], 1200);
  await goTo(page, "Documents");
  await expect(page.getByRole("table")).toBeVisible();
  await page.locator("input[type=file]").setInputFiles({ name: "sauna.png", mimeType: "image/png", buffer });
  await expect(region(page, "Files just read")).toContainText("1 added");

  await ask(page, "When does the sauna close?");
  await expect(page.getByRole("article", { name: "Quote 1" })).toContainText("OCR");
  await page.keyboard.press("d");
  const picture = page.getByRole("img", { name: "Page 1, with the quote marked" });
  const footOfPage = () => picture.evaluate((image) => image.getBoundingClientRect().bottom / innerHeight);
  await expect(picture).toBeVisible();
  await expect.poll(footOfPage, "the mark is low on the page, and is scrolled to").toBeLessThan(1);
  await expectAccessible(page);
  await page.keyboard.press("Escape");

  await goTo(page, "New question");
  const box = page.getByLabel("Question or ticket");
  await box.fill("Is this right?");
  await page.evaluate(
    async (bytes) => {
      const picture = new Blob([new Uint8Array(bytes)], { type: "image/png" });
      await navigator.clipboard.write([new ClipboardItem({ "image/png": picture })]);
    },
    [...(await pictureOf(browser, [sentence]))],
  );
  await page.keyboard.press("ControlOrMeta+v");
  await expect(box).toHaveValue(`Is this right?\n\n\`\`\`\n${sentence}\n\`\`\`\n`);
});
