/** The workspace that this tab works in. It never changes while the page lives: switching loads another page. */

const NAMED = /^\/w\/([a-z0-9][a-z0-9_-]*)(?=\/|$)/.exec(location.pathname);

/** The id in the address, which has none for someone with only one workspace. */
export const NAMED_WORKSPACE = NAMED?.[1];
/** What comes before every page's path. */
export const BASE_PATH = NAMED?.[0] ?? "";

let settled = NAMED_WORKSPACE;

export const currentWorkspace = () => settled;

/** Left to the server, a call would go elsewhere once the person is given a second workspace. */
export function settleIn(workspace: string | undefined) {
  settled ??= workspace;
}

export const workspaceAddress = (workspace: string, page = "/") => `/w/${workspace}${page}`;

/** For a link to the API, which cannot send a header. It is absolute, so that the router adds no base path. */
export function downloadAddress(path: string): string {
  const address = new URL(path, location.origin);
  if (settled) address.searchParams.set("workspace", settled);
  return address.href;
}
