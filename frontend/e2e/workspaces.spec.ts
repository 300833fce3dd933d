import type { Page } from "@playwright/test";
import { addFiles, ask, expect, expectAccessible, goTo, test as base } from "./support/fixtures";
import { freePort, grounded, inRepository, start } from "./support/processes";

const test = base.extend<object, { issuer: string }>({
  issuer: [
    // eslint-disable-next-line no-empty-pattern -- Playwright reads a fixture's needs from this pattern.
    async ({}, provide) => {
      const port = String(await freePort());
      const stop = await start(["node", "provider.js", port], {
        cwd: inRepository("frontend/e2e/support"),
        isReady: (output) => output.includes("ready"),
      });
      await provide(`http://localhost:${port}`);
      await stop();
    },
    { scope: "worker" },
  ],
  otherHost: [({ issuer }, provide) => provide(issuer), { scope: "worker" }],
  settings: [
    ({ issuer }, provide) =>
      provide({
        GROUNDED_EMBEDDING_MODEL: "none",
        GROUNDED_OIDC_ISSUER: issuer,
        GROUNDED_OIDC_CLIENT_ID: "grounded",
        GROUNDED_OIDC_CLIENT_SECRET: "a secret",
        GROUNDED_OIDC_GROUPS: "leads=admin, beta-agents=viewer@beta",
        GROUNDED_PASSWORDS: "false",
      }),
    { scope: "worker" },
  ],
});

const QUESTION = "How long does a parcel take?";
const shipping = (days: number) => ({ "shipping.md": `# Shipping\n\nA parcel takes ${days} days.` });

async function signIn(page: Page, login: string) {
  await page.getByRole("button", { name: "Use single sign-on" }).click();
  await page.getByLabel("Login").fill(login);
  await page.keyboard.press("Enter");
}

async function endSession(page: Page) {
  await page.context().clearCookies();
  await page.reload();
}

test("two brands share a server, and people reach theirs through single sign-on", async ({ page, dataDir }) => {
  await page.goto("/documents");
  await expect(page.getByRole("button", { name: "Use single sign-on" })).toBeVisible();
  await expect(page.getByLabel("Password")).toHaveCount(0);
  await signIn(page, "stranger");
  await expect(page.getByRole("alert")).toContainText("none of your groups has access");
  await expectAccessible(page);

  await page.context().clearCookies();
  await page.goto("/documents");
  await signIn(page, "lena");
  await expect(page.getByRole("heading", { name: "Documents" })).toBeVisible();
  await expect(page.getByRole("button", { name: /^Workspace/ })).toHaveCount(0);
  await addFiles(page, shipping(3));

  grounded(dataDir, "workspace", "add", "beta", "--name", "Beta Boots");
  await page.reload();
  await expect(page).toHaveURL("/w/default/documents");
  await page.getByRole("button", { name: "Workspace: Default" }).click();
  await expectAccessible(page);
  const second = await page.context().newPage();
  await second.goto((await page.getByRole("link", { name: "Beta Boots" }).getAttribute("href"))!);
  await page.keyboard.press("Escape");
  await addFiles(second, shipping(9));
  await ask(second, QUESTION);
  await ask(page, QUESTION);
  await expect(second.getByRole("main")).toContainText("9 days");
  await expect(page.getByRole("main")).toContainText("3 days");
  await expect(second).toHaveURL(/\/w\/beta\/c\//);
  await expect(second).toHaveTitle(/Beta Boots/);

  await goTo(second, "Audit");
  const exported = await second.request.get((await second.getByRole("link", { name: "Export" }).getAttribute("href"))!);
  expect(await exported.text()).not.toContain("signed_in");
  await second.getByRole("radio", { name: "Sign-ins and accounts" }).check();
  await expect(second.getByRole("table")).toContainText("Sign in refused");
  await second.close();

  await goTo(page, "Settings");
  await page.getByRole("radio", { name: "Workspaces" }).check();
  await page.getByRole("button", { name: "Add a workspace" }).click();
  await page.getByLabel("Name", { exact: true }).fill("Gamma");
  await page.getByLabel("Id", { exact: true }).fill("gamma");
  await page.keyboard.press("Enter");
  await page.getByRole("button", { name: "Remove Gamma" }).click();
  await page.getByLabel("Type gamma to confirm").fill("gamma");
  await page.keyboard.press("Enter");
  await expect(page.getByRole("table")).not.toContainText("Gamma");
  await expectAccessible(page);

  await goTo(page, "New question");
  await page.getByLabel("Question or ticket").fill("Half a question of Lena's");
  await page.goto("/w/beta/new");
  await expect(page.getByLabel("Question or ticket")).toHaveValue("");
  await page.getByLabel("Question or ticket").fill("Half a question about boots");
  await page.goto("/w/default/new");
  await expect(page.getByLabel("Question or ticket")).toHaveValue("Half a question of Lena's");
  await endSession(page);
  await signIn(page, "bo");
  await expect(page.getByRole("heading", { name: "No such workspace" })).toBeVisible();
  await page.getByRole("link", { name: "Beta Boots" }).click();
  await goTo(page, "New question");
  await expect(page.getByLabel("Question or ticket")).toHaveValue("");
  await page.goto("/");
  await ask(page, QUESTION);
  await expect(page.getByRole("main")).toContainText("9 days");
  await expect(page).not.toHaveURL(/\/w\//);
  await expect(page.getByRole("button", { name: /^Workspace/ })).toHaveCount(0);

  await endSession(page);
  const link = new URL(grounded(dataDir, "user", "link", "lena"));
  await page.goto(link.pathname + link.search);
  await expect(page.getByRole("button", { name: "Workspace: Default" })).toBeVisible();
});
