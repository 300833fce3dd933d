import { useEffect, useRef } from "react";
import { Link } from "react-router";
import type { Schemas } from "@/api/client";
import { Badge } from "@/ui/Badge";
import { useHotkey } from "@/ui/hotkeys";
import { Table } from "@/ui/Table";
import { Time } from "@/ui/Time";
import styles from "./inbox.module.css";
import { listOf, LISTS, titleOf } from "./tickets";

const COLUMNS = [
  { name: "Ticket" },
  { name: "From", width: "11rem" },
  { name: "Assignee", width: "7rem" },
  { name: "Waiting since", width: "8.5rem" },
];

/** The focus is the selection, so that Enter opens a ticket as it opens any link. */
export function TicketTable({ tickets, withList }: { tickets: Schemas["Ticket"][]; withList: boolean }) {
  const table = useRef<HTMLDivElement>(null);

  function move(step: number) {
    const links = [...(table.current?.querySelectorAll("a") ?? [])];
    links[Math.max(links.findIndex((link) => link === document.activeElement) + step, 0)]?.focus();
  }
  useHotkey("J", () => move(1));
  useHotkey("K", () => move(-1));
  useEffect(() => {
    if (!document.activeElement?.matches("input, select")) table.current?.querySelector("a")?.focus();
  }, []);

  return (
    <div ref={table} className={styles.tickets}>
      <Table label="Tickets" columns={COLUMNS}>
        {tickets.map((ticket) => (
          <tr key={ticket.id}>
            <td>
              <div className="row">
                <Link to={`/inbox/${ticket.id}`} className="truncate grow">
                  <bdi>{titleOf(ticket)}</bdi> <bdi className={styles.preview}>{ticket.preview}</bdi>
                </Link>
                {withList && <Badge tone={LISTS[listOf(ticket)].tone}>{LISTS[listOf(ticket)].words}</Badge>}
              </div>
              {ticket.problem && (
                <p className="toned truncate" data-tone="bad">
                  {ticket.problem}
                </p>
              )}
            </td>
            <td className="soft truncate" title={ticket.sender}>
              {ticket.sender_name || ticket.sender}
            </td>
            <td className="soft truncate">{ticket.assignee}</td>
            <td className="soft">
              <Time at={ticket.waiting_since} />
            </td>
          </tr>
        ))}
      </Table>
    </div>
  );
}
