import { MessagesSquare } from "lucide-react";
import { useState } from "react";
import { Link } from "react-router";
import { LinkButton } from "@/ui/Button";
import { EmptyState } from "@/ui/EmptyState";
import { SearchBox } from "@/ui/fields";
import { Paged } from "@/ui/Loaded";
import { Page } from "@/ui/Page";
import { Table } from "@/ui/Table";
import { Time } from "@/ui/Time";
import { useSettled } from "@/ui/useSettled";
import { StatusBadge } from "@/ui/verdicts";
import { useConversations } from "./conversations";
import { EraseButton } from "./EraseButton";

const PAGE_SIZE = 50;
const COLUMNS = [
  { name: "First request" },
  { name: "Latest verdict", width: "13.5rem" },
  { name: "Started by", width: "9rem" },
  { name: "Last asked", width: "9rem" },
  { name: "Actions", width: "3.25rem", unlabelled: true },
];

export function ConversationsPage() {
  const [typed, setTyped] = useState("");
  const words = useSettled(typed.trim());
  const conversations = useConversations(words, PAGE_SIZE);

  const empty = words ? (
    <EmptyState icon={MessagesSquare} title="No conversation holds those words">
      Try fewer words. Questions and copied replies are searched.
    </EmptyState>
  ) : (
    <EmptyState
      icon={MessagesSquare}
      title="No conversations yet"
      action={<LinkButton to="/new">Ask a question</LinkButton>}
    >
      Each question is kept here with its evidence and its reply.
    </EmptyState>
  );
  return (
    <Page
      title="Conversations"
      lede="What was asked, with each answer as it was given."
      actions={<SearchBox label="Search conversations" maxLength={200} value={typed} onChange={setTyped} />}
    >
      <Paged query={conversations} empty={empty}>
        {(items) => (
          <Table label="Conversations" columns={COLUMNS}>
            {items.map((conversation) => (
              <tr key={conversation.id}>
                <td className="truncate">
                  <Link to={`/c/${conversation.id}`}>{conversation.title}</Link>
                </td>
                <td>
                  {conversation.verdict && <StatusBadge of={{ ...conversation, verdict: conversation.verdict }} />}
                </td>
                <td className="soft truncate">{conversation.started_by}</td>
                <td className="soft">
                  <Time at={conversation.updated_at} />
                </td>
                <td>
                  <EraseButton conversation={conversation} />
                </td>
              </tr>
            ))}
          </Table>
        )}
      </Paged>
    </Page>
  );
}
