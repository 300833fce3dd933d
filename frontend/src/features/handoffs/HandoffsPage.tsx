import { useMutation } from "@tanstack/react-query";
import { Check, Inbox, MessagesSquare, Undo2 } from "lucide-react";
import { useState } from "react";
import { api, type Schemas } from "@/api/client";
import { usePages } from "@/api/queries";
import { Badge } from "@/ui/Badge";
import { Button, LinkButton } from "@/ui/Button";
import { CopyButton } from "@/ui/CopyButton";
import { EmptyState } from "@/ui/EmptyState";
import { ExportButton } from "@/ui/ExportButton";
import { Segmented } from "@/ui/fields";
import { Paged } from "@/ui/Loaded";
import { ErrorNotice } from "@/ui/Notice";
import { Page } from "@/ui/Page";
import { Time } from "@/ui/Time";
import { NoteText } from "./HandoffNote";
import styles from "./HandoffsPage.module.css";

type Handoff = Schemas["Handoff"];

const POLL_MS = 60_000;

function useHandoffs(status: Handoff["status"]) {
  return usePages(
    ["handoffs", status],
    (cursor) => api.GET("/api/handoffs", { params: { query: { status, cursor } } }),
    POLL_MS,
  );
}

export function OpenHandoffCount() {
  const first = useHandoffs("open").data?.pages[0];
  if (!first?.items.length) return null;
  return <Badge tone="accent">{`${first.items.length}${first.next_cursor ? "+" : ""}`}</Badge>;
}

export function HandoffsPage() {
  const [status, setStatus] = useState<Handoff["status"]>("open");
  const [selectedId, setSelectedId] = useState<string>();
  const handoffs = useHandoffs(status);

  const listAndNote = (items: Handoff[]) => {
    const selected = items.find(({ id }) => id === selectedId) ?? items[0];
    return (
      <div className={styles.split}>
        <ul className={styles.list} aria-label="Hand-offs">
          {items.map((handoff) => (
            <li key={handoff.id}>
              <button type="button" aria-current={handoff === selected} onClick={() => setSelectedId(handoff.id)}>
                <strong className="truncate">{handoff.title}</strong>
                <span className="fine">
                  {handoff.handed_off_by}, <Time at={handoff.created_at} />
                </span>
              </button>
            </li>
          ))}
        </ul>
        {selected && <HandoffCard handoff={selected} />}
      </div>
    );
  };

  return (
    <Page
      title="Hand-offs"
      lede="Questions that wait for a person, each with what was verified and what to do next."
      actions={
        <>
          <Segmented label="Status" value={status} options={{ open: "Open", done: "Done" }} onChange={setStatus} />
          <ExportButton name="handoffs" />
        </>
      }
    >
      <Paged
        query={handoffs}
        empty={
          <EmptyState icon={Inbox} title={status === "open" ? "Nothing is waiting" : "Nothing is done yet"}>
            When the documents do not answer a question, choose Hand off below its reply.
          </EmptyState>
        }
      >
        {listAndNote}
      </Paged>
    </Page>
  );
}

function HandoffCard({ handoff }: { handoff: Handoff }) {
  const isOpen = handoff.status === "open";
  const toggle = useMutation({
    mutationFn: () =>
      api.PATCH("/api/handoffs/{handoff_id}", {
        params: { path: { handoff_id: handoff.id } },
        body: { status: isOpen ? "done" : "open" },
      }),
  });
  return (
    <article className={styles.note} aria-label="Hand-off note">
      <h2>{handoff.title}</h2>
      <div className="row wrap">
        <Button
          small
          variant={isOpen ? "primary" : "plain"}
          icon={isOpen ? Check : Undo2}
          busy={toggle.isPending}
          onClick={() => toggle.mutate()}
        >
          {isOpen ? "Mark done" : "Reopen"}
        </Button>
        <CopyButton text={handoff.note}>Copy note</CopyButton>
        {handoff.conversation_id && (
          <LinkButton small icon={MessagesSquare} to={`/c/${handoff.conversation_id}?turn=${handoff.id}`}>
            Open the conversation
          </LinkButton>
        )}
        {handoff.done_at && (
          <span className="fine">
            Done by {handoff.done_by}, <Time at={handoff.done_at} />
          </span>
        )}
      </div>
      <ErrorNotice error={toggle.error} />
      <NoteText note={handoff.note} />
    </article>
  );
}
