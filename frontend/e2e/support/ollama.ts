import { freePort, inRepository, start } from "./processes";

/** One real Ollama, with the small model that the backend's tests use, for the whole run. */
export default async function startOllama() {
  const port = await freePort();
  process.env.TEST_OLLAMA_URL = `http://127.0.0.1:${port}`;
  return start(["python", "-m", "tests.support.ollama", String(port)], {
    cwd: inRepository("backend"),
    isReady: (output) => output.includes("ready http"),
  });
}
