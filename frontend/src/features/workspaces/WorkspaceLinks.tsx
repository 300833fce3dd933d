import { Check } from "lucide-react";
import type { Schemas } from "@/api/client";
import { currentWorkspace, workspaceAddress } from "@/api/workspace";
import styles from "./workspaces.module.css";

/** Plain links, which load the page anew and so carry nothing over. They also open in a second tab. */
export function WorkspaceLinks({ workspaces }: { workspaces: Schemas["NamedWorkspace"][] }) {
  return (
    <nav aria-label="Your workspaces" className={styles.links}>
      {workspaces.map(({ id, name }) => (
        <a key={id} href={workspaceAddress(id)} aria-current={id === currentWorkspace() || undefined}>
          <Initial of={name} /> <span className="grow truncate">{name}</span>
          {id === currentWorkspace() && <Check />}
        </a>
      ))}
    </nav>
  );
}

export function Initial({ of }: { of: string }) {
  return (
    <i aria-hidden className={styles.initial}>
      {[...of][0]}
    </i>
  );
}
