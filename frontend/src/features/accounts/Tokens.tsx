import { useMutation, useQuery } from "@tanstack/react-query";
import { KeyRound, Plus } from "lucide-react";
import { useState } from "react";
import { api, bodyOf } from "@/api/client";
import { useSeveralWorkspaces } from "@/api/session";
import { Button } from "@/ui/Button";
import { ConfirmButton } from "@/ui/ConfirmButton";
import { CopyButton } from "@/ui/CopyButton";
import { EmptyState } from "@/ui/EmptyState";
import { Select } from "@/ui/fields";
import { Loaded } from "@/ui/Loaded";
import { ErrorNotice, Notice } from "@/ui/Notice";
import { Table } from "@/ui/Table";
import { Time } from "@/ui/Time";

const LIFETIMES = { "": "Until revoked", "30 days": "For 30 days", "90 days": "For 90 days", "365 days": "For a year" };
const COLUMNS = [
  { name: "For" },
  { name: "Account", width: "12rem" },
  { name: "Made", width: "9rem" },
  { name: "Expires", width: "9rem" },
  { name: "Actions", width: "3.25rem", unlabelled: true },
];

export function Tokens() {
  const tokens = useQuery({ queryKey: ["tokens"], queryFn: () => bodyOf(api.GET("/api/tokens")) });
  const [label, setLabel] = useState("");
  const several = useSeveralWorkspaces();
  const names = Object.fromEntries(several?.all.map(({ id, name }) => [id, `Only ${name}`]) ?? []);
  const [workspace, setWorkspace] = useState(several?.current.id ?? "");
  const [lifetime, setLifetime] = useState<keyof typeof LIFETIMES>("");
  const body = { label, workspace: workspace || null, days: parseInt(lifetime) || null };
  const issue = useMutation({
    mutationFn: () => bodyOf(api.POST("/api/tokens", { body })),
    onSuccess: () => setLabel(""),
  });

  return (
    <>
      <form
        className="row wrap"
        onSubmit={(event) => {
          event.preventDefault();
          issue.mutate();
        }}
      >
        <p className="soft grow">
          A program or an MCP host sends a token as <code>Authorization: Bearer</code>, and acts as you.
        </p>
        <input
          aria-label="What the token is for"
          placeholder="What it is for"
          value={label}
          onChange={(event) => setLabel(event.target.value)}
        />
        {several && (
          <Select
            label="Where it works"
            value={workspace}
            options={{ ...names, "": "All my workspaces" }}
            onChange={setWorkspace}
          />
        )}
        <Select label="How long it lasts" value={lifetime} options={LIFETIMES} onChange={setLifetime} />
        <Button type="submit" variant="primary" icon={Plus} busy={issue.isPending}>
          Make a token
        </Button>
      </form>
      <ErrorNotice error={issue.error} />
      {issue.data && (
        <Notice tone="good" action={<CopyButton text={issue.data.secret}>Copy</CopyButton>}>
          Copy it now: it is not shown again. <code>{issue.data.secret}</code>
        </Notice>
      )}
      <Loaded query={tokens}>
        {({ items }) =>
          items.length === 0 ? (
            <EmptyState icon={KeyRound} title="No tokens">
              Make one for each program, so that each can be revoked alone.
            </EmptyState>
          ) : (
            <Table label="API tokens" columns={COLUMNS}>
              {items.map((token) => (
                <tr key={token.id}>
                  <td>
                    {token.label || <span className="soft">No label</span>}{" "}
                    {token.workspace && <span className="fine">· {names[token.workspace]}</span>}
                  </td>
                  <td className="soft">{token.account}</td>
                  <td className="soft">
                    <Time at={token.created_at} />
                  </td>
                  <td className="soft">{token.expires_at ? <Time at={token.expires_at} /> : "Never"}</td>
                  <td>
                    <ConfirmButton
                      verb="Revoke"
                      subject={token.label || "this token"}
                      act={() => api.DELETE("/api/tokens/{token_id}", { params: { path: { token_id: token.id } } })}
                    >
                      Whatever uses it is refused from now on.
                    </ConfirmButton>
                  </td>
                </tr>
              ))}
            </Table>
          )
        }
      </Loaded>
    </>
  );
}
