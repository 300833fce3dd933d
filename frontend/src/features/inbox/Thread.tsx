import { Paperclip } from "lucide-react";
import { Fragment, type ReactNode } from "react";
import type { Schemas } from "@/api/client";
import { downloadAddress } from "@/api/workspace";
import { Badge } from "@/ui/Badge";
import { Loading } from "@/ui/Loading";
import { Time } from "@/ui/Time";
import type { Tone } from "@/ui/tone";
import styles from "./inbox.module.css";
import type { Ticket } from "./tickets";

type Message = Schemas["TicketMessage"];

const DELIVERIES: Partial<Record<NonNullable<Message["delivery"]>, [string, Tone]>> = {
  approved: ["Waits for its channel", "caution"],
  running: ["Being sent", "accent"],
  executed: ["Sent", "good"],
  rehearsed: ["Rehearsed", "good"],
  stale: ["Not sent", "caution"],
  failed: ["Failed", "bad"],
  unknown: ["May have been sent", "caution"],
};

interface Props {
  ticket: Ticket;
  /** Shows a message's text, given its plain form. */
  children: (message: Message, plain: ReactNode) => ReactNode;
}

export function Thread({ ticket, children }: Props) {
  return (
    <>
      {ticket.messages.map((message) => (
        <Fragment key={message.id}>
          <Heading ticket={ticket} message={message} />
          {children(
            message,
            <p className={styles.body} data-kind={message.kind} dir="auto">
              {message.body}
            </p>,
          )}
        </Fragment>
      ))}
      {ticket.status === "preparing" && <Loading>Drafting a reply…</Loading>}
    </>
  );
}

function authorOf({ kind, sender }: Message, ticket: Ticket): string {
  if (kind === "agent") return "An agent in the help desk";
  if (kind === "reply") return `Reply by ${sender}`;
  return sender === ticket.sender && ticket.sender_name ? `${ticket.sender_name} <${sender}>` : sender;
}

function Heading({ ticket, message }: { ticket: Ticket; message: Message }) {
  const [delivery, tone] = (message.delivery && DELIVERIES[message.delivery]) ?? [];
  return (
    <div className={styles.heading}>
      <div className="row">
        <h3 className="grow truncate">{authorOf(message, ticket)}</h3>
        {message.kind === "automatic" && <Badge>Automatic</Badge>}
        {delivery && <Badge tone={tone}>{delivery}</Badge>}
        <span className="fine">
          <Time at={message.sent_at} />
        </span>
      </div>
      {message.delivery_note && message.delivery !== "executed" && <p className="fine">{message.delivery_note}</p>}
      {message.attachments.length > 0 && (
        <ul className="row wrap" aria-label="Attachments">
          {message.attachments.map(({ id, filename, size }) => (
            <li key={id} className="row fine">
              <Paperclip />
              <a href={downloadAddress(`/api/inbox/${ticket.id}/attachments/${id}`)} download className="truncate">
                {filename}
              </a>
              {Math.ceil(size / 1000).toLocaleString("en")} kB
            </li>
          ))}
        </ul>
      )}
    </div>
  );
}
