import type { Page } from "@playwright/test";
import { ask, expect, expectAccessible, goTo, quoteOnly, test } from "./support/fixtures";
import { inRepository } from "./support/processes";

const PASSWORD = "correct horse battery";
const SHOP_TOKEN = "shop-secret-4471";

// Accounts close the server to the other tests, so these have their own. It needs no model.
test.use({
  settings: {
    GROUNDED_EMBEDDING_MODEL: "none",
    GROUNDED_TOOLS_FILE: inRepository("frontend/e2e/support/tools.toml"),
    SHOP_TOKEN,
  },
});

async function addAccount(page: Page, name: string, role?: string) {
  await page.getByRole("button", { name: "Add an account" }).click();
  const form = page.getByRole("dialog");
  await form.getByLabel("Name").fill(name);
  await form.getByLabel("New password").fill(PASSWORD);
  if (role) await form.getByRole("combobox").selectOption(role);
  await form.getByRole("button", { name: "Add" }).click();
  await expect(page.getByRole("table")).toContainText(name);
}

async function signIn(page: Page, name: string, password: string) {
  await page.getByLabel("Name").fill(name);
  await page.getByLabel("Password").fill(password);
  await page.keyboard.press("Enter");
}

test("an admin sets a team up, and a viewer gets only a viewer's controls", async ({ page, request }) => {
  await quoteOnly(page);
  await page.goto("/settings");
  await page.getByLabel("Greeting").fill("Good day,");
  await page.getByRole("button", { name: "Save for the team" }).click();
  await expect(page.getByText("Saved.")).toBeVisible();
  await expectAccessible(page);

  await page.getByRole("radio", { name: "Accounts" }).check();
  await addAccount(page, "ada");
  await addAccount(page, "vic", "Viewer");
  await expectAccessible(page);

  await page.getByRole("radio", { name: "API tokens" }).check();
  await page.getByLabel("What the token is for").fill("Chat bot");
  await page.getByRole("button", { name: "Make a token" }).click();
  const token = await page.getByText("Copy it now").locator("code").innerText();
  const withToken = async () =>
    (await request.get("/api/documents", { headers: { Authorization: `Bearer ${token}` } })).status();
  expect(await withToken()).toBe(200);
  await expectAccessible(page);
  await page.getByRole("button", { name: "Revoke Chat bot" }).click();
  await page.getByRole("button", { name: "Revoke", exact: true }).click();
  await expect(page.getByText("No tokens")).toBeVisible();
  expect(await withToken()).toBe(401);

  await ask(page, "Where is order 88213?");
  const proposal = page.getByRole("article", { name: "Proposal: look_up_order" });
  await expect(proposal.locator("pre")).toContainText("GET https://shop.example.com/api/orders/88213");
  await expect(proposal).not.toContainText(SHOP_TOKEN);
  await proposal.getByRole("button", { name: "Approve" }).click();
  await expect(proposal).toContainText("Decided by ada");

  await page.getByRole("button", { name: "Sign out" }).click();
  await signIn(page, "vic", "a wrong password");
  await expect(page.getByRole("alert")).toBeVisible();
  await expectAccessible(page);
  await signIn(page, "vic", PASSWORD);

  await ask(page, "Where is order 88214?");
  await expect(page.getByLabel("Reply to the customer")).toHaveValue(/^Good day,/);
  await expect(page.getByRole("button", { name: /^(Approve|Hand off|Remember)$/ })).toHaveCount(0);
  await expect(page.getByRole("navigation")).not.toContainText(/Audit|Gaps|Hand-offs|Approvals/);
  await goTo(page, "Documents");
  await expect(page.getByRole("table")).toBeVisible();
  await expect(page.getByRole("button", { name: /^(Add files|Delete)/ })).toHaveCount(0);

  await page.context().clearCookies();
  await page.keyboard.press("Shift+C");
  await expect(page.getByRole("heading", { name: /Sign in/ })).toBeVisible();

  // Whoever signs in next gets a new page, with none of the lists that this one still holds.
  const reloaded = page.waitForEvent("load");
  await signIn(page, "ada", PASSWORD);
  await reloaded;
  await expect(page.getByRole("navigation")).toContainText("Audit");
});
