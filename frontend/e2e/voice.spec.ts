import { expect, expectAccessible, region, test } from "./support/fixtures";

test("the voice page is an MCP client, and shows what stands behind the spoken line", async ({ page }) => {
  const methods: string[] = [];
  page.on("request", (request) => {
    if (request.url().endsWith("/mcp")) methods.push((request.postDataJSON() as { method: string }).method);
  });
  const heard = region(page, "What a listener hears");
  const unseen = region(page, "What a listener cannot see");

  await page.goto("/voice");
  await page.getByLabel("What the caller asks").fill("How long is the password reset link valid?");
  await page.keyboard.press("Enter");
  await expect(heard).toContainText("60 minutes");
  await expect(unseen).toContainText("ANSWERED");
  await expect(unseen.getByRole("link")).toContainText(["passwords.md, line"]);
  expect(methods).toEqual(["initialize", "notifications/initialized", "tools/call", "tools/call"]);
  await expectAccessible(page);

  await page.getByLabel("What the caller asks").fill("Who won the chess olympiad?");
  await page.keyboard.press("Enter");
  await expect(unseen).toContainText("REFUSED");
  await expect(unseen).toContainText(/\d+ documents searched/);
  await expect(heard).not.toContainText("60 minutes");
});
