import { useMutation, useQuery } from "@tanstack/react-query";
import { Download, ScrollText, ShieldCheck, X } from "lucide-react";
import { useState } from "react";
import { useSearchParams } from "react-router";
import { api, bodyOf, type Schemas } from "@/api/client";
import { usePages } from "@/api/queries";
import { useCan, useSession, useSeveralWorkspaces } from "@/api/session";
import { downloadAddress } from "@/api/workspace";
import { Button, LinkButton } from "@/ui/Button";
import { EmptyState } from "@/ui/EmptyState";
import { SearchBox, Segmented, Select } from "@/ui/fields";
import { count, inWords } from "@/ui/format";
import { Paged } from "@/ui/Loaded";
import { ErrorNotice, Notice } from "@/ui/Notice";
import { Page } from "@/ui/Page";
import { useSettled } from "@/ui/useSettled";
import { EventTable } from "./EventTable";

const TRAILS = { "/api/audit": "Support work", "/api/server/audit": "Sign-ins and accounts" };
const NO_FILTER = { text: "", type: "", actor: "", from: "", to: "" };

const MASKED =
  "Passwords, keys, e-mail addresses, and phone, card, bank account and social security numbers are masked where they are " +
  "recognised, so a search does not find them. Names and postal addresses are not masked.";

/** A day that the operator picks begins and ends in their own time zone. */
const moment = (day: string, time: string) => (day ? new Date(`${day}T${time}`).toJSON() : undefined);

export function AuditPage() {
  const isAdmin = useCan("admin");
  const { server_admin, single_sign_on } = useSession().data ?? {};
  const hasServerTrail = (!!useSeveralWorkspaces() || single_sign_on) && server_admin;
  const [trail, setTrail] = useState<keyof typeof TRAILS>("/api/audit");
  const [parameters, setParameters] = useSearchParams();
  const [filter, setFilter] = useState(NO_FILTER);
  const change = (name: keyof typeof filter) => (value: string) => setFilter({ ...filter, [name]: value });

  const settled = useSettled(filter);
  const query = {
    text: settled.text.trim() || undefined,
    type: settled.type || undefined,
    actor: settled.actor.trim() || undefined,
    since: moment(settled.from, "00:00"),
    until: moment(settled.to, "23:59:59.999"),
    conversation_id: parameters.get("conversation") ?? undefined,
  };
  const filters = Object.entries(query).filter((entry): entry is [string, string] => Boolean(entry[1]));
  const events = usePages(["audit", trail, query], (cursor) =>
    api.GET(trail, { params: { query: { ...query, cursor } } }),
  );
  const types = useQuery({ queryKey: ["audit-types", trail], queryFn: () => bodyOf(api.GET(`${trail}/types`)) });
  const verify = useMutation({ mutationFn: () => bodyOf(api.GET(`${trail}/verify`)) });
  const typeOptions = Object.fromEntries(types.data?.items.map((type) => [type, inWords(type)]) ?? []);

  return (
    <Page
      title="Audit"
      lede={`${isAdmin ? "Every act" : "Your own acts"}, newest first. ${MASKED}`}
      actions={
        isAdmin && (
          <>
            <Button icon={ShieldCheck} busy={verify.isPending} onClick={() => verify.mutate()}>
              Verify the chain
            </Button>
            <LinkButton
              icon={Download}
              to={downloadAddress(`${trail}/export?${new URLSearchParams(filters)}`)}
              reloadDocument
              download
            >
              {filters.length ? "Export these" : "Export"}
            </LinkButton>
          </>
        )
      }
    >
      {hasServerTrail && (
        <Segmented
          label="Trail"
          value={trail}
          options={TRAILS}
          onChange={(next) => {
            setTrail(next);
            setFilter(NO_FILTER);
            verify.reset();
          }}
        />
      )}
      <ErrorNotice error={verify.error} />
      {verify.data && <ChainReport report={verify.data} />}
      <div className="row wrap">
        <SearchBox label="Search the details" value={filter.text} onChange={change("text")} />
        <Select
          label="Type of event"
          value={filter.type}
          options={{ "": "All events", ...typeOptions }}
          onChange={change("type")}
        />
        {isAdmin && (
          <input
            aria-label="Who acted"
            placeholder="Who acted"
            size={12}
            value={filter.actor}
            onChange={(event) => change("actor")(event.target.value)}
          />
        )}
        {(["from", "to"] as const).map((end) => (
          <label key={end} className="row soft">
            {inWords(end)}
            <input type="date" value={filter[end]} onChange={(event) => change(end)(event.target.value)} />
          </label>
        ))}
        {query.conversation_id && (
          <Button icon={X} onClick={() => setParameters({})}>
            One conversation
          </Button>
        )}
      </div>
      <Paged
        query={events}
        empty={
          <EmptyState icon={ScrollText} title="No events">
            {filters.length ? "Loosen a filter." : "Ask a question, and it is recorded here."}
          </EmptyState>
        }
      >
        {(items) => <EventTable events={items} />}
      </Paged>
    </Page>
  );
}

function ChainReport({ report }: { report: Schemas["ChainReport"] }) {
  if (!report.intact) return <Notice tone="bad">The chain is broken. {report.fault}</Notice>;
  return (
    <Notice tone="good">
      The chain of {count(report.events, "event")} is intact. Keep its head elsewhere, to show later that the end was
      not cut off: <code>{report.head}</code>
    </Notice>
  );
}
