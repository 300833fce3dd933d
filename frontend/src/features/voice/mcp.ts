import { send, type Schemas } from "@/api/client";

const PROTOCOL_VERSION = "2025-11-25";
const CLIENT_INFO = { name: "grounded-voice-page", version: "1" };

export interface Wire {
  method: string;
  sent: object;
  received?: unknown;
}

interface Reply<Result> {
  result?: Result;
  error?: { message: string };
}

interface ToolResult<Content> {
  structuredContent?: Content;
  content: { text?: string }[];
}

/** The parts of the tools' results that the page shows. MCP's schemas are not in the OpenAPI document. */
interface Judged extends Pick<Schemas["Meta"], "verdict" | "reason" | "because" | "confidence"> {
  parts: Schemas["Part"][];
}

interface Tools {
  ask: Judged & { spoken: string; citations: Omit<Schemas["Citation"], "updated_at">[] };
  why_refused: Judged & {
    documents_searched: number;
    documents: { filename: string; title: string; lines: number; matching_lines: number }[];
    failed: string[];
  };
}

export interface Hearing {
  answer: Tools["ask"];
  trail: Tools["why_refused"];
  protocolVersion: string;
  wire: Wire[];
}

/** Asks as any MCP host would, over Streamable HTTP, and keeps every message that passes. */
export async function askOverMcp(question: string): Promise<Hearing> {
  const wire: Wire[] = [];
  const headers = new Headers({ "Content-Type": "application/json", Accept: "application/json, text/event-stream" });

  function post(sent: object) {
    return send(new Request(`${location.origin}/mcp`, { method: "POST", headers, body: JSON.stringify(sent) }));
  }

  async function request<Result>(method: string, params: object): Promise<Result> {
    const sent = { jsonrpc: "2.0", id: wire.length + 1, method, params };
    const received = (await (await post(sent)).json()) as Reply<Result>;
    wire.push({ method: "name" in params ? `${method} ${String(params.name)}` : method, sent, received });
    if (!received.result) throw new Error(received.error?.message ?? `The server gave no result for ${method}.`);
    return received.result;
  }

  async function notify(method: string) {
    const sent = { jsonrpc: "2.0", method };
    await post(sent);
    wire.push({ method, sent });
  }

  async function call<Name extends keyof Tools>(name: Name): Promise<Tools[Name]> {
    const result = await request<ToolResult<Tools[Name]>>("tools/call", { name, arguments: { question } });
    if (!result.structuredContent) throw new Error(result.content[0]?.text ?? `The tool ${name} gave no result.`);
    return result.structuredContent;
  }

  const { protocolVersion } = await request<{ protocolVersion: string }>("initialize", {
    protocolVersion: PROTOCOL_VERSION,
    capabilities: {},
    clientInfo: CLIENT_INFO,
  });
  headers.set("MCP-Protocol-Version", protocolVersion);
  await notify("notifications/initialized");
  return { answer: await call("ask"), trail: await call("why_refused"), protocolVersion, wire };
}
