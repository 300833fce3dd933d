import { useMutation } from "@tanstack/react-query";
import { Pencil, Plus, Trash2 } from "lucide-react";
import { useState } from "react";
import { api, type Schemas } from "@/api/client";
import { useWorkspaces } from "@/api/session";
import { workspaceAddress } from "@/api/workspace";
import { Button, IconButton } from "@/ui/Button";
import { FormDialog } from "@/ui/Dialog";
import { Field } from "@/ui/fields";
import { Table } from "@/ui/Table";

type Workspace = Schemas["NamedWorkspace"];

const COLUMNS = [
  { name: "Name" },
  { name: "Id", width: "16rem" },
  { name: "Actions", width: "5.5rem", unlabelled: true },
];

export function Workspaces() {
  const workspaces = useWorkspaces().data?.items ?? [];
  const [adding, setAdding] = useState(false);
  const [renaming, setRenaming] = useState<Workspace>();
  const [removing, setRemoving] = useState<Workspace>();

  return (
    <>
      <div className="row wrap">
        <p className="soft grow">Each has its own documents, tickets, template and audit trail, and sees no other’s.</p>
        <Button variant="primary" icon={Plus} onClick={() => setAdding(true)}>
          Add a workspace
        </Button>
      </div>
      <Table label="Workspaces" columns={COLUMNS}>
        {workspaces.map((each) => (
          <tr key={each.id}>
            <td>
              <a href={workspaceAddress(each.id)}>{each.name}</a>
            </td>
            <td>
              <code>{each.id}</code>
            </td>
            <td>
              <div className="row">
                <IconButton label={`Rename ${each.name}`} icon={Pencil} onClick={() => setRenaming(each)} />
                {each.id !== "default" && (
                  <IconButton label={`Remove ${each.name}`} icon={Trash2} onClick={() => setRemoving(each)} />
                )}
              </div>
            </td>
          </tr>
        ))}
      </Table>
      {adding && <NamingDialog onClose={() => setAdding(false)} />}
      {renaming && <NamingDialog workspace={renaming} onClose={() => setRenaming(undefined)} />}
      {removing && <RemovalDialog workspace={removing} onClose={() => setRemoving(undefined)} />}
    </>
  );
}

function NamingDialog({ workspace, onClose }: { workspace?: Workspace; onClose: () => void }) {
  const [name, setName] = useState(workspace?.name ?? "");
  const [id, setId] = useState("");
  const save = useMutation({
    mutationFn: (): Promise<unknown> =>
      workspace
        ? api.PATCH("/api/workspaces/{workspace_id}", {
            params: { path: { workspace_id: workspace.id } },
            body: { name },
          })
        : api.POST("/api/workspaces", { body: { id: id.trim(), name } }),
    onSuccess: onClose,
  });
  return (
    <FormDialog
      title={workspace ? `Rename ${workspace.name}` : "Add a workspace"}
      action={workspace ? "Rename" : "Add"}
      progress={save}
      onSubmit={save.mutate}
      onClose={onClose}
    >
      <Field label="Name">
        <input required maxLength={80} value={name} onChange={(event) => setName(event.target.value)} />
      </Field>
      {!workspace && (
        <Field label="Id" hint="Small letters, digits and hyphens. It is in every address, and cannot be changed.">
          <input required autoComplete="off" value={id} onChange={(event) => setId(event.target.value)} />
        </Field>
      )}
    </FormDialog>
  );
}

function RemovalDialog({ workspace: { id, name }, onClose }: { workspace: Workspace; onClose: () => void }) {
  const remove = useMutation({
    mutationFn: () => api.DELETE("/api/workspaces/{workspace_id}", { params: { path: { workspace_id: id } } }),
    onSuccess: onClose,
  });
  return (
    <FormDialog
      title={`Remove ${name}?`}
      action="Remove"
      danger
      progress={remove}
      onSubmit={remove.mutate}
      onClose={onClose}
    >
      <p>Its documents, conversations, tickets and audit trail are deleted for good. Its members’ accounts stay.</p>
      <Field label={`Type ${id} to confirm`}>
        <input required autoComplete="off" pattern={id} />
      </Field>
    </FormDialog>
  );
}
