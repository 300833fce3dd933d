import { useMutation, useQuery, useQueryClient } from "@tanstack/react-query";
import { useState } from "react";
import { api, ApiError, bodyOf, type Schemas } from "@/api/client";
import { useCan } from "@/api/session";
import { Button } from "@/ui/Button";
import { Field } from "@/ui/fields";
import { Loaded } from "@/ui/Loaded";
import { ErrorNotice, Notice } from "@/ui/Notice";

type Template = Schemas["Template-Output"];

const LINES: [keyof Template, string, string?][] = [
  ["greeting", "Greeting", "{name} stands for the customer’s first name, and is left out when that is not known."],
  ["topic", "Above each answer", "Used when a ticket has several requests. {request} stands for the request."],
  ["link", "Below an answer", "{link} stands for the public address of the article."],
  [
    "handed_off",
    "For a request that is handed off",
    "It cannot be empty. {request} would repeat the customer’s words.",
  ],
  ["closing", "Closing"],
];

function exampleOf({ greeting, topic, link, handed_off, closing }: Template): string {
  const paragraphs = [
    greeting.replaceAll("{name}", "Dana"),
    topic.replaceAll("{request}", "How long does a refund take?"),
    "(The answer, in the documents’ words.)",
    link.replaceAll("{link}", "https://help.example.com/refunds"),
    handed_off.replaceAll("{request}", "Can I pay by cheque?"),
    closing,
  ];
  return paragraphs.filter((paragraph) => paragraph.trim()).join("\n\n");
}

export function TemplateEditor() {
  const canEdit = useCan("admin");
  const queryClient = useQueryClient();
  const stored = useQuery({ queryKey: ["template"], queryFn: () => bodyOf(api.GET("/api/template")) });
  const [changes, setChanges] = useState<Template>();
  const save = useMutation({
    mutationFn: (body: Partial<Template>) => bodyOf(api.PUT("/api/template", { body })),
    onSuccess(saved) {
      queryClient.setQueryData(["template"], saved);
      setChanges(undefined);
    },
  });

  const faults = save.error instanceof ApiError ? save.error.fields : {};

  const form = (template: Template) => (
    <div className="tiles">
      <form
        className="stack"
        onSubmit={(event) => {
          event.preventDefault();
          save.mutate(template);
        }}
      >
        {LINES.map(([name, label, hint]) => (
          <Field key={name} label={label} hint={hint} fault={faults[name]}>
            <textarea
              rows={name === "handed_off" || name === "closing" ? 2 : 1}
              readOnly={!canEdit}
              value={template[name]}
              onChange={(event) => setChanges({ ...template, [name]: event.target.value })}
            />
          </Field>
        ))}
        {Object.keys(faults).length === 0 && <ErrorNotice error={save.error} />}
        {canEdit ? (
          <div className="row">
            <Button type="submit" variant="primary" busy={save.isPending}>
              Save for the team
            </Button>
            <span role="status" className="fine">
              {save.isSuccess && !changes && "Saved. New drafts use it."}
            </span>
          </div>
        ) : (
          <Notice>Only an admin can change the team’s template.</Notice>
        )}
      </form>
      <div className="card stack">
        <h2 className="eyebrow">A draft with this template</h2>
        <p className="as-typed">{exampleOf(template)}</p>
      </div>
    </div>
  );
  return <Loaded query={stored}>{(template) => form(changes ?? template)}</Loaded>;
}
