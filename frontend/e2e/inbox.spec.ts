import { mkdtemp, readdir, readFile, rename, rm, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { test as base, expect, expectAccessible, goTo, region } from "./support/fixtures";
import { inRepository, start } from "./support/processes";

/** Real Dovecot and a real SMTP server, which take and leave mail as files in the folder `post`. */
const test = base.extend<object, { post: string }>({
  post: [
    // eslint-disable-next-line no-empty-pattern -- Playwright reads a fixture's needs from this pattern.
    async ({}, provide) => {
      const folder = await mkdtemp(join(tmpdir(), "grounded-post-"));
      const stop = await start(["python", "-m", "tests.support.mail", folder], {
        cwd: inRepository("backend"),
        isReady: (output) => output.includes("ready"),
      });
      await provide(folder);
      await stop();
      await rm(folder, { recursive: true });
    },
    { scope: "worker", timeout: 300_000 },
  ],
  connections: [
    ({ post }, provide) => provide({ GROUNDED_CHANNELS_FILE: join(post, "channels.toml") }),
    { scope: "worker" },
  ],
});

async function arrive(post: string, id: string, headers: string, body: string) {
  const mail = `From: Dana Whitfield <dana@customer.example>\nMessage-ID: <${id}@customer.example>\n${headers}\n\n${body}`;
  await writeFile(join(post, id), mail);
  await rename(join(post, id), join(post, `arriving-${id}.eml`));
}

const sentFrom = async (post: string) => (await readdir(post)).filter((name) => name.startsWith("sent-"));

test("a mail becomes a draft, is edited and sent by keyboard, and the next mail reopens it", async ({ page, post }) => {
  await page.goto("/inbox");
  await expect(page.getByText("No ticket has come yet")).toBeVisible();
  await arrive(post, "first", "Subject: Password <b>reset</b>", "Hi,\n\nHow do I reset my password?\n\nThanks,\nDana");

  const row = page.getByRole("link", { name: /^Password <b>reset<\/b>/ });
  await expect(row, "it appears by itself").toBeFocused();
  await expect(page.getByRole("navigation").getByRole("link", { name: "Inbox" })).toHaveText(/Inbox\s*1/);
  await expectAccessible(page);
  await page.keyboard.press("Enter");

  const reply = page.getByLabel("Reply to the customer");
  await expect(reply).toHaveValue(/^Hello Dana,.*help\.example\.com\/passwords/s);
  await expect(region(page, "Thread")).toContainText("Dana Whitfield <dana@customer.example>");
  const address = page.url();
  await page.keyboard.press("a");
  await expect(page.getByLabel("Assignee")).toHaveValue("(local)");
  await page.keyboard.press("e");
  await page.keyboard.press("ControlOrMeta+End");
  await page.keyboard.type(", Ada");
  await expect(page.getByText("Edited", { exact: true })).toBeVisible();
  await expectAccessible(page);
  await page.evaluate(() => sessionStorage.clear());
  await page.reload();
  await expect(reply, "the server has the edit").toHaveValue(/Kind regards, Ada$/);
  expect(await sentFrom(post)).toEqual([]);

  await page.keyboard.press("s");
  await expect(page.getByRole("link", { name: /^Sent: Password/ })).toBeVisible();
  const sent = await readFile(join(post, "sent-1.eml"), "utf8");
  expect(sent).toMatch(/^To: dana@customer\.example/m);
  expect(sent).toMatch(/^In-Reply-To: <first@customer\.example>/m);
  expect(sent).toContain("Kind regards, Ada");

  const answered = /^Message-ID:\s*(<.*>)/m.exec(sent)?.[1] ?? "";
  await arrive(
    post,
    "second",
    `Subject: Re: Password\nIn-Reply-To: ${answered}`,
    "What does the sentry-trace header do?",
  );
  // Until the list has been fetched again, it can still show the row of the first mail.
  await expect(page.getByRole("table")).toContainText("sentry-trace");
  await expect(row).toBeFocused();
  await page.keyboard.press("Enter");
  await expect(page).toHaveURL(address);
  await expect(reply).toHaveValue(/trace-headers/);
  await expect(reply).not.toHaveValue(/passwords/);
  await expect(region(page, "Thread")).toContainText(/reset my password\?.*Sent.*Kind regards, Ada.*sentry-trace/s);
  await expectAccessible(page);

  await page.keyboard.press("x");
  await expect(page.getByRole("link", { name: /^Closed: Password/ })).toBeVisible();
  expect(await sentFrom(post)).toEqual(["sent-1.eml"]);

  await goTo(page, "Settings");
  await page.getByRole("radio", { name: "Channels" }).check();
  await page.getByRole("button", { name: "Test" }).click();
  await expect(page.getByRole("article", { name: "Channel: desk" })).toContainText("files replies in Sent");
  await expectAccessible(page);
});
