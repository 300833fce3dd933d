import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { createServer, type AddressInfo } from "node:net";
import { delimiter } from "node:path";
import { setTimeout as pause } from "node:timers/promises";
import { fileURLToPath } from "node:url";

export const inRepository = (path: string) => fileURLToPath(new URL(`../../../${path}`, import.meta.url));

export async function freePort(): Promise<number> {
  const probe = createServer().listen(0, "127.0.0.1");
  await once(probe, "listening");
  const { port } = probe.address() as AddressInfo;
  await once(probe.close(), "close");
  return port;
}

function environment() {
  // The developer's own settings could point the tests at their data.
  const inherited = Object.entries(process.env).filter(([name]) => !/^GROUNDED_(?!CACHE_DIR)/.test(name));
  return { ...Object.fromEntries(inherited), PATH: [inRepository(".venv/bin"), process.env.PATH].join(delimiter) };
}

/** Runs a `grounded` command on a data directory, and returns what it printed. */
export function grounded(dataDir: string, ...args: string[]): string {
  const env = { ...environment(), GROUNDED_DATA_DIR: dataDir };
  return execFileSync("grounded", args, { cwd: dataDir, env, encoding: "utf8" }).trim();
}

interface Options {
  cwd: string;
  env?: Record<string, string>;
  isReady: (output: string) => boolean | Promise<boolean>;
}

/** Starts a program of the repository's environment, waits until it is ready, and returns what stops it. */
export async function start([program, ...args]: [string, ...string[]], { cwd, env, isReady }: Options) {
  const child = spawn(program, args, { cwd, env: { ...environment(), ...env } });

  let output = "";
  let ended = false;
  for (const stream of [child.stdout, child.stderr]) stream.on("data", (data) => (output += String(data)));
  child.on("error", (error) => (output += error.message));
  const closed = new Promise((resolve) => child.on("close", resolve)).then(() => (ended = true));

  while (!(await isReady(output))) {
    if (ended) throw new Error(`${program} ended before it was ready:\n${output}`);
    await pause(250);
  }
  return async () => {
    child.kill();
    await closed;
  };
}
