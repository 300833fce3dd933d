import { useEffect, type ReactNode } from "react";
import { useWorkspaces } from "@/api/session";
import { currentWorkspace, NAMED_WORKSPACE, workspaceAddress } from "@/api/workspace";
import { Loaded } from "@/ui/Loaded";
import { Page } from "@/ui/Page";
import { WorkspaceLinks } from "./WorkspaceLinks";

/** Shows the workbench once this tab has one of the person's workspaces, and has it in its address if there are more. */
export function InWorkspace({ children }: { children: ReactNode }) {
  const workspaces = useWorkspaces();
  const own = workspaces.data?.items;
  const current = own?.find(({ id }) => id === currentWorkspace())?.id;
  const movingTo = !NAMED_WORKSPACE && own && own.length > 1 ? current : undefined;

  useEffect(() => {
    if (movingTo) location.replace(workspaceAddress(movingTo, location.pathname + location.search + location.hash));
  }, [movingTo]);

  if (workspaces.isPending || movingTo) return null;
  if (current) return children;
  return (
    <main>
      <Page title="No such workspace" lede="It may have been removed, or your account may have no role in it.">
        <Loaded query={workspaces}>{({ items }) => <WorkspaceLinks workspaces={items} />}</Loaded>
      </Page>
    </main>
  );
}
