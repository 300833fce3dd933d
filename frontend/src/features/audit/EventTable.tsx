import { ChevronDown, ChevronRight, MessagesSquare } from "lucide-react";
import { useState } from "react";
import type { Schemas } from "@/api/client";
import { IconButton, LinkButton } from "@/ui/Button";
import { inWords } from "@/ui/format";
import { Json } from "@/ui/Json";
import { Table } from "@/ui/Table";
import { Time } from "@/ui/Time";
import { StatusBadge, type Judged } from "@/ui/verdicts";

type AuditEvent = Schemas["AuditEvent"];

const COLUMNS = [
  { name: "Details", width: "2.75rem", unlabelled: true },
  { name: "Time", width: "12.5rem" },
  { name: "Event", width: "12rem" },
  { name: "Who", width: "8.5rem" },
  { name: "About" },
];

/** The first of these details that an event has says what it is about. */
const SUBJECTS = [
  "question",
  "tool_name",
  "tool",
  "title",
  "filename",
  "name",
  "account",
  "answer",
  "notice",
  "source",
];

function subjectOf({ type, details, erased }: AuditEvent): string {
  if (erased) return "Erased";
  if (type === "documents_changed") {
    return (details.files as Schemas["FileReport"][]).map(({ filename }) => filename).join(", ");
  }
  const subject = SUBJECTS.map((name) => details[name]).find((value) => typeof value === "string") ?? "";
  // Its arguments are what tells one run of a tool from another.
  const values: unknown[] = Object.values(details.arguments ?? {});
  return [subject, ...values.filter((value) => typeof value === "string" || typeof value === "number")].join(" · ");
}

export function EventTable({ events }: { events: AuditEvent[] }) {
  return (
    <Table label="Audit events" columns={COLUMNS}>
      {events.map((event) => (
        <EventRows key={event.id} event={event} />
      ))}
    </Table>
  );
}

function EventRows({ event }: { event: AuditEvent }) {
  const [open, setOpen] = useState(false);
  return (
    <>
      <tr>
        <td>
          <IconButton
            label={`Details of event ${event.id}`}
            icon={open ? ChevronDown : ChevronRight}
            aria-expanded={open}
            onClick={() => setOpen(!open)}
          />
        </td>
        <td className="soft">
          <Time at={event.timestamp} as="exact" />
        </td>
        <td>
          <strong>{inWords(event.type)}</strong>
        </td>
        <td className="soft truncate">{event.actor}</td>
        <td>
          <div className="row">
            <span className="truncate grow">{subjectOf(event)}</span>
            {event.type === "question" && !event.erased && <StatusBadge of={event.details as unknown as Judged} />}
          </div>
        </td>
      </tr>
      {open && (
        <tr>
          <td />
          <td colSpan={COLUMNS.length - 1}>
            <div className="stack">
              {event.conversation_id && !event.erased && (
                <div>
                  <LinkButton small icon={MessagesSquare} to={`/c/${event.conversation_id}`}>
                    Open the conversation
                  </LinkButton>
                </div>
              )}
              <Json value={{ ...event.details, "hash in the chain": event.hash }} />
            </div>
          </td>
        </tr>
      )}
    </>
  );
}
