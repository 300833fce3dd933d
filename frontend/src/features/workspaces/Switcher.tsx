import clsx from "clsx";
import { ChevronsUpDown } from "lucide-react";
import { useState } from "react";
import { useSeveralWorkspaces } from "@/api/session";
import { Dialog } from "@/ui/Dialog";
import { Initial, WorkspaceLinks } from "./WorkspaceLinks";
import styles from "./workspaces.module.css";

export function Switcher({ className }: { className?: string }) {
  const several = useSeveralWorkspaces();
  const [choosing, setChoosing] = useState(false);
  if (!several) return null;

  const { name } = several.current;
  return (
    <>
      <button
        type="button"
        className={clsx(className, styles.switcher)}
        aria-label={`Workspace: ${name}`}
        aria-haspopup="dialog"
        title={name}
        onClick={() => setChoosing(true)}
      >
        <Initial of={name} /> <span className="grow truncate">{name}</span>
        <span>
          <ChevronsUpDown />
        </span>
      </button>
      {choosing && (
        <Dialog title="Switch workspace" onClose={() => setChoosing(false)}>
          <WorkspaceLinks workspaces={several.all} />
        </Dialog>
      )}
    </>
  );
}
