import { useMutation } from "@tanstack/react-query";
import { useState } from "react";
import { api, type Schemas } from "@/api/client";
import { useWorkspaces, type Role } from "@/api/session";
import { FormDialog } from "@/ui/Dialog";
import { Field, Select } from "@/ui/fields";

export const WHOLE_SERVER = "*";
export const ROLES: Record<Role, string> = { viewer: "Viewer", operator: "Operator", admin: "Admin" };
export const WHAT_ROLES_DO =
  "A viewer asks and reads. An operator also approves, confirms, saves answers and hands off. " +
  "An admin also changes documents, accounts and settings.";

/** Where a role can hold, with the words for each place. */
export function usePlaces(): Record<string, string> {
  const workspaces = useWorkspaces().data?.items ?? [];
  return { [WHOLE_SERVER]: "Whole server", ...Object.fromEntries(workspaces.map(({ id, name }) => [id, name])) };
}

export function RolesInWords({ roles }: { roles: Record<string, Role> }) {
  const places = usePlaces();
  const words = Object.entries(roles).map(
    ([place, role]) => `${ROLES[role]} ${place === WHOLE_SERVER ? "on the whole server" : `in ${places[place]}`}`,
  );
  return words.join(", ") || "None";
}

export function RolesDialog({ account, onClose }: { account: Schemas["Account"]; onClose: () => void }) {
  const places = usePlaces();
  const [chosen, setChosen] = useState<Record<string, Role | "">>(account.roles);
  const roles = Object.fromEntries(Object.entries(chosen).filter((held): held is [string, Role] => held[1] !== ""));
  const save = useMutation({
    mutationFn: () => api.PATCH("/api/accounts/{name}", { params: { path: { name: account.name } }, body: { roles } }),
    onSuccess: onClose,
  });
  return (
    <FormDialog
      title={`${account.name}’s roles`}
      action="Save"
      progress={save}
      onSubmit={save.mutate}
      onClose={onClose}
    >
      <p className="soft">A role on the whole server holds in every workspace, unless a higher one is given there.</p>
      {Object.entries(places).map(([place, words]) => (
        <Field key={place} label={words}>
          <Select
            label={words}
            value={chosen[place] ?? ""}
            options={{ "": "None", ...ROLES }}
            onChange={(role) => setChosen({ ...chosen, [place]: role })}
          />
        </Field>
      ))}
    </FormDialog>
  );
}
