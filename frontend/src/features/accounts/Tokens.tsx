import { useMutation, useQuery } from "@tanstack/react-query";
import { KeyRound, Plus } from "lucide-react";
import { useState } from "react";
import { api, bodyOf } from "@/api/client";
import { Button } from "@/ui/Button";
import { ConfirmButton } from "@/ui/ConfirmButton";
import { CopyButton } from "@/ui/CopyButton";
import { EmptyState } from "@/ui/EmptyState";
import { Loaded } from "@/ui/Loaded";
import { ErrorNotice, Notice } from "@/ui/Notice";
import { Table } from "@/ui/Table";
import { Time } from "@/ui/Time";

const COLUMNS = [
  { name: "For" },
  { name: "Account", width: "12rem" },
  { name: "Made", width: "12rem" },
  { name: "Actions", width: "3.25rem", unlabelled: true },
];

export function Tokens() {
  const tokens = useQuery({ queryKey: ["tokens"], queryFn: () => bodyOf(api.GET("/api/tokens")) });
  const [label, setLabel] = useState("");
  const issue = useMutation({
    mutationFn: () => bodyOf(api.POST("/api/tokens", { body: { label } })),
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
                  <td>{token.label || <span className="soft">No label</span>}</td>
                  <td className="soft">{token.account}</td>
                  <td className="soft">
                    <Time at={token.created_at} />
                  </td>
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
