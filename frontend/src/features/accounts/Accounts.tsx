import { useMutation, useQuery } from "@tanstack/react-query";
import { KeyRound, UserPlus, Users } from "lucide-react";
import { useState } from "react";
import { api, bodyOf } from "@/api/client";
import { useSession, type Role } from "@/api/session";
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
import { signIn } from "./signingIn";

const ROLES: Record<Role, string> = { viewer: "Viewer", operator: "Operator", admin: "Admin" };
const WHAT_ROLES_DO =
  "A viewer asks and reads. An operator also approves, confirms, saves answers and hands off. " +
  "An admin also changes documents, accounts and settings.";
const COLUMNS = [
  { name: "Name" },
  { name: "Role", width: "12rem" },
  { name: "Added", width: "12rem" },
  { name: "Actions", width: "5.5rem", unlabelled: true },
];

export function Accounts() {
  const accounts = useQuery({ queryKey: ["accounts"], queryFn: () => bodyOf(api.GET("/api/accounts")) });
  const [adding, setAdding] = useState(false);
  const [resetting, setResetting] = useState<string>();
  const setRole = useMutation({
    mutationFn: ({ name, role }: { name: string; role: Role }) =>
      api.PATCH("/api/accounts/{name}", { params: { path: { name } }, body: { role } }),
  });
  const addButton = (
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
              <div className="row">
                <p className="soft grow">{WHAT_ROLES_DO}</p>
                {addButton}
              </div>
              <ErrorNotice error={setRole.error} />
              <Table label="Accounts" columns={COLUMNS}>
                {items.map(({ name, role, created_at }) => (
                  <tr key={name}>
                    <td>
                      <strong>{name}</strong>
                    </td>
                    <td>
                      <Select
                        label={`Role of ${name}`}
                        value={role}
                        options={ROLES}
                        onChange={(next) => setRole.mutate({ name, role: next })}
                      />
                    </td>
                    <td className="soft">
                      <Time at={created_at} />
                    </td>
                    <td>
                      <div className="row">
                        <IconButton
                          label={`Set ${name}’s password`}
                          icon={KeyRound}
                          onClick={() => setResetting(name)}
                        />
                        <ConfirmButton
                          verb="Remove"
                          subject={name}
                          act={() => api.DELETE("/api/accounts/{name}", { params: { path: { name } } })}
                        >
                          Its sessions and API tokens end at once. Its acts stay in the audit trail.
                        </ConfirmButton>
                      </div>
                    </td>
                  </tr>
                ))}
              </Table>
            </>
          )
        }
      </Loaded>
      {adding && <NewAccountDialog onClose={() => setAdding(false)} />}
      {resetting && <SetPasswordDialog name={resetting} onClose={() => setResetting(undefined)} />}
    </>
  );
}

function NewAccountDialog({ onClose }: { onClose: () => void }) {
  const isFirst = !useSession().data?.accounts_exist;
  const [name, setName] = useState("");
  const [password, setPassword] = useState("");
  const [role, setRole] = useState<Role>(isFirst ? "admin" : "operator");
  const add = useMutation({
    async mutationFn() {
      await api.POST("/api/accounts", { body: { name: name.trim(), role, password } });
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
    </FormDialog>
  );
}
