import createClient from "openapi-fetch";
import type { components, paths } from "./schema";
import { currentWorkspace } from "./workspace";

export type Schemas = components["schemas"];

export class ApiError extends Error {
  constructor(
    message: string,
    /** 0 when no reply came. */
    readonly status: number,
    /** For invalid input: a sentence about each field that is at fault, by its name. */
    readonly fields: Record<string, string> = {},
  ) {
    super(message);
  }
}

const UNREACHABLE = "The server cannot be reached. Check that it is running, then try again.";

async function errorOf(response: Response): Promise<ApiError> {
  const body = (await response.json().catch(() => null)) as Partial<Schemas["ErrorReply"]> | null;
  // A reply without the server's error shape comes from a proxy in front of it.
  const fromProxy = response.status === 413 ? "That is more than the server's proxy accepts." : UNREACHABLE;
  return new ApiError(body?.error?.message ?? fromProxy, response.status, body?.error?.fields);
}

/** `fetch` in this tab's workspace. Every failure is an `ApiError` whose message can be shown as it stands. */
export async function send(request: Request): Promise<Response> {
  const workspace = currentWorkspace();
  // The list of workspaces is how a tab whose own is gone finds another.
  if (workspace && !request.url.endsWith("/api/workspaces")) request.headers.set("X-Workspace", workspace);
  const response = await fetch(request).catch((error: unknown) => {
    throw request.signal.aborted ? error : new ApiError(UNREACHABLE, 0);
  });
  if (!response.ok) throw await errorOf(response);
  return response;
}

export const api = createClient<paths>({ baseUrl: location.origin, fetch: send });

/** The body of a call to `api`, which has one whenever it does not throw. */
export async function bodyOf<Body>(call: Promise<{ data?: Body }>): Promise<Body> {
  return (await call).data as Body;
}

/** Call options that send the files as `file` parts. OpenAPI describes those as strings, hence the cast. */
export function formOf(files: File[]) {
  const form = new FormData();
  files.forEach((file) => form.append("file", file, file.name));
  return { body: form as never };
}
