import { useMutation, useQuery } from "@tanstack/react-query";
import { KeyRound, Pencil, UserPlus, Users } from "lucide-react";
import { useState } from "react";
import { api, bodyOf, type Schemas } from "@/api/client";
import { useSession, useSeveralWorkspaces, type Role } from "@/api/session";
import { Button, IconButton } from "@/ui/Button";
import { ConfirmButton } from "@/ui/ConfirmButton";
import { FormDialog } from "@/ui/Dialog";
import { EmptyState } from "@/ui/EmptyState";
import { Field, Select } from "@/ui/fields";
import { Loaded } from "@/ui/Loaded";
import { ErrorNotice, Notice } from "@/ui/Notice";
import { Table } from "@/ui/Table";
import { Time } from "@/ui/Time";
import { NewPasswordField, SetPasswordDialog } from "./passwords";
import { ROLES, RolesDialog, RolesInWords, usePlaces, WHAT_ROLES_DO, WHOLE_SERVER } from "./roles";
import { signIn } from "./signingIn";

const COLUMNS = [
  { name: "Name" },
  { name: "Role" },
  { name: "Added", width: "12rem" },
  { name: "Actions", width: "5.5rem", unlabelled: true },
];

export function Accounts() {
  const accounts = useQuery({ queryKey: ["accounts"], queryFn: () => bodyOf(api.GET("/api/accounts")) });
  const takesPasswords = useSession().data?.passwords;
  const [adding, setAdding] = useState(false);
  const addButton = takesPasswords && (
    <Button variant="primary" icon={UserPlus} onClick={() => setAdding(true)}>
      Add an account
    </Button>
  );

  return (
    <>
      <Loaded query={accounts}>
        {({ items }) =>
          items.length === 0 ? (
            <EmptyState icon={Users} title="No accounts" action={addButton}>
              One person on this machine needs none. Add an admin before you share the server with a team.
            </EmptyState>
          ) : (
            <>
              <div className="row wrap">
                <p className="soft grow">{WHAT_ROLES_DO}</p>
                {addButton}
              </div>
              <Table label="Accounts" columns={COLUMNS}>
                {items.map((account) => (
                  <AccountRow key={account.name} account={account} />
                ))}
              </Table>
            </>
          )
        }
      </Loaded>
      {adding && <NewAccountDialog onClose={() => setAdding(false)} />}
    </>
  );
}

function AccountRow({ account }: { account: Schemas["Account"] }) {
  const { name, roles, issuer, created_at } = account;
  const session = useSession().data;
  const [resetting, setResetting] = useState(false);
  const isMine = session?.server_admin || !(WHOLE_SERVER in roles);

  return (
    <tr>
      <td>
        <strong>{name}</strong> {issuer && <span className="fine">Single sign-on</span>}
      </td>
      <td>{isMine && !issuer ? <RoleChoice account={account} /> : <FixedRole account={account} />}</td>
      <td className="soft">
        <Time at={created_at} />
      </td>
      <td>
        {isMine && (
          <div className="row">
            {session?.passwords && !issuer && (
              <IconButton label={`Set ${name}’s password`} icon={KeyRound} onClick={() => setResetting(true)} />
            )}
            <ConfirmButton
              verb="Remove"
              subject={name}
              act={() => api.DELETE("/api/accounts/{name}", { params: { path: { name } } })}
            >
              Its sessions and API tokens stop working here at once. Its acts stay in the audit trail.
              {issuer && " Remove them from their groups too, or they can sign in again."}
            </ConfirmButton>
          </div>
        )}
        {resetting && <SetPasswordDialog name={name} onClose={() => setResetting(false)} />}
      </td>
    </tr>
  );
}

/** Only an admin of the whole server, with several workspaces, has more than one role to choose. */
function useChoosesPlaces(): boolean {
  const isServerAdmin = useSession().data?.server_admin;
  return !!useSeveralWorkspaces() && !!isServerAdmin;
}

function FixedRole({ account }: { account: Schemas["Account"] }) {
  return useChoosesPlaces() || Object.keys(account.roles).length === 0 ? (
    <RolesInWords roles={account.roles} />
  ) : (
    ROLES[account.role]
  );
}

function RoleChoice({ account }: { account: Schemas["Account"] }) {
  const { name, role, roles } = account;
  const choosesPlaces = useChoosesPlaces();
  const [editing, setEditing] = useState(false);
  const setRole = useMutation({
    mutationFn: (role: Role) => api.PATCH("/api/accounts/{name}", { params: { path: { name } }, body: { role } }),
  });

  if (!choosesPlaces && Object.keys(roles).length > 0) {
    return (
      <>
        <Select label={`Role of ${name}`} value={role} options={ROLES} onChange={setRole.mutate} />
        <ErrorNotice error={setRole.error} />
      </>
    );
  }
  return (
    <div className="row">
      <RolesInWords roles={roles} />
      <IconButton label={`Change ${name}’s roles`} icon={Pencil} onClick={() => setEditing(true)} />
      {editing && <RolesDialog account={account} onClose={() => setEditing(false)} />}
    </div>
  );
}

function NewAccountDialog({ onClose }: { onClose: () => void }) {
  const isFirst = !useSession().data?.accounts_exist;
  const choosesPlace = useChoosesPlaces() && !isFirst;
  const places = usePlaces();
  const [name, setName] = useState("");
  const [password, setPassword] = useState("");
  const [role, setRole] = useState<Role>(isFirst ? "admin" : "operator");
  const [place, setPlace] = useState(useSeveralWorkspaces()?.current.id ?? WHOLE_SERVER);
  const add = useMutation({
    async mutationFn() {
      const chosen = isFirst || place === WHOLE_SERVER ? [] : [place];
      const workspaces = isFirst || choosesPlace ? chosen : undefined;
      await api.POST("/api/accounts", { body: { name: name.trim(), role, password, workspaces } });
      if (isFirst) await signIn({ name, password });
    },
    onSuccess: onClose,
  });

  return (
    <FormDialog title="Add an account" action="Add" progress={add} onSubmit={add.mutate} onClose={onClose}>
      {isFirst && (
        <Notice tone="accent">The first account is yours, and an admin. From then on everybody signs in.</Notice>
      )}
      <Field label="Name" hint="Letters, digits, dots, dashes and underscores.">
        <input required autoComplete="off" value={name} onChange={(event) => setName(event.target.value)} />
      </Field>
      <NewPasswordField value={password} onChange={setPassword} />
      {!isFirst && (
        <Field label="Role" hint={WHAT_ROLES_DO}>
          <Select label="Role" value={role} options={ROLES} onChange={setRole} />
        </Field>
      )}
      {choosesPlace && (
        <Field label="Where">
          <Select label="Where" value={place} options={places} onChange={setPlace} />
        </Field>
      )}
    </FormDialog>
  );
}
