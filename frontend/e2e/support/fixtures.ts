import { mkdtemp, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import AxeBuilder from "@axe-core/playwright";
import { test as base, expect, type Page } from "@playwright/test";
import { freePort, start } from "./processes";

export { expect };

interface Server {
  /** A file that changes them gets a server of its own. */
  settings: Record<string, string>;
  /** The server's data directory, in which its commands run too. */
  dataDir: string;
  /** Settings that name something which must be started first. */
  connections: Record<string, string>;
  serverUrl: string;
  /** Where else the browser may go: to an identity provider. */
  otherHost: string | undefined;
}

export const test = base.extend<object, Server>({
  settings: [{}, { option: true, scope: "worker" }],
  connections: [{}, { scope: "worker" }],

  otherHost: [undefined, { scope: "worker" }],

  dataDir: [
    // eslint-disable-next-line @typescript-eslint/no-unused-vars -- Naming them gives other settings another folder.
    async ({ settings, connections }, provide) => {
      const folder = await mkdtemp(join(tmpdir(), "grounded-e2e-"));
      await provide(folder);
      await rm(folder, { recursive: true });
    },
    { scope: "worker" },
  ],

  serverUrl: [
    async ({ settings, connections, dataDir: folder }, provide) => {
      const port = await freePort();
      const url = `http://127.0.0.1:${port}`;
      const stop = await start(["grounded", "serve", "--samples", "--port", String(port)], {
        cwd: folder,
        env: {
          GROUNDED_DATA_DIR: folder,
          GROUNDED_OLLAMA_URL: process.env.TEST_OLLAMA_URL ?? "",
          ...settings,
          ...connections,
        },
        isReady: async () => (await fetch(`${url}/health`).catch(() => undefined))?.ok ?? false,
      });
      await provide(url);
      await stop();
    },
    { scope: "worker", timeout: 600_000 },
  ],

  baseURL: ({ serverUrl }, provide) => provide(serverUrl),

  /** Every test also fails on a script error, a breach of the content security policy or a request to another host. */
  async page({ page, serverUrl, otherHost }, provide) {
    const faults: string[] = [];
    const isAllowed = (url: string) => [serverUrl, otherHost].some((host) => host && url.startsWith(host));
    page.on("pageerror", (error) => faults.push(error.message));
    page.on("console", (message) => /Content Security Policy/i.test(message.text()) && faults.push(message.text()));
    page.on("request", (request) => !isAllowed(request.url()) && faults.push(request.url()));
    await provide(page);
    expect(faults).toEqual([]);
  },
});

export const region = (page: Page, name: string) => page.getByRole("region", { name, exact: true });

export const goTo = (page: Page, name: string) => page.getByRole("navigation").getByRole("link", { name }).click();

/** Only the tour waits for the model. Elsewhere its wording would add nothing but time. */
export function quoteOnly(page: Page) {
  return page.addInitScript(() => localStorage.setItem("ask-options", JSON.stringify({ quote_only: true })));
}

export async function ask(page: Page, question: string) {
  await goTo(page, "New question");
  await page.getByLabel("Question or ticket").fill(question);
  await page.keyboard.press("Enter");
  await expect(region(page, "Verdict")).toBeVisible();
}

export async function addFiles(page: Page, files: Record<string, string>) {
  await goTo(page, "Documents");
  await expect(page.getByRole("button", { name: "Add files" })).toBeVisible();
  const chosen = Object.entries(files).map(([name, text]) => ({
    name,
    mimeType: "text/plain",
    buffer: Buffer.from(text),
  }));
  await page.locator("input[type=file]").setInputFiles(chosen);
  await expect(region(page, "Files just read")).toBeVisible();
}

export async function dropFile(page: Page, name: string, text: string) {
  const dataTransfer = await page.evaluateHandle(
    (file) => {
      const transfer = new DataTransfer();
      transfer.items.add(new File([file.text], file.name));
      return transfer;
    },
    { name, text },
  );
  await page.dispatchEvent("main", "dragover", { dataTransfer });
  await expect(page.getByText(/Drop (an|to) /)).toBeVisible();
  await page.dispatchEvent("main", "drop", { dataTransfer });
}

/** Runs axe on the page as it stands, in both themes. */
export async function expectAccessible(page: Page) {
  await expect(page.getByText("Loading…")).toHaveCount(0);
  for (const colorScheme of ["dark", "light"] as const) {
    await page.emulateMedia({ colorScheme });
    const axe = new AxeBuilder({ page }).setLegacyMode().options({ resultTypes: ["violations"] });
    // The themes differ in nothing but colour.
    const { violations } = await (colorScheme === "dark" ? axe.withRules("color-contrast") : axe).analyze();
    const faults = violations.flatMap(({ id, nodes }) => nodes.map(({ html }) => `${id}: ${html}`));
    expect.soft(faults, `${page.url()} in the ${colorScheme} theme`).toEqual([]);
  }
}
