import { useMutation, useQuery } from "@tanstack/react-query";
import { Check, Forward, MessagesSquare, Undo2 } from "lucide-react";
import { useState } from "react";
import { useSearchParams } from "react-router";
import { api, bodyOf, type Schemas } from "@/api/client";
import { LIVE_MS, usePages } from "@/api/queries";
import { AssigneeSelect } from "@/ui/AssigneeSelect";
import { Button, LinkButton } from "@/ui/Button";
import { CopyButton } from "@/ui/CopyButton";
import { EmptyState } from "@/ui/EmptyState";
import { ExportButton } from "@/ui/ExportButton";
import { Segmented } from "@/ui/fields";
import { Loaded, Paged } from "@/ui/Loaded";
import { ErrorNotice } from "@/ui/Notice";
import { Page } from "@/ui/Page";
import { Time } from "@/ui/Time";
import { NoteText } from "./HandoffNote";
import styles from "./HandoffsPage.module.css";

type Handoff = Schemas["Handoff"];

export function HandoffsPage() {
  const [status, setStatus] = useState<Handoff["status"]>("open");
  const [selectedId, setSelectedId] = useState<string>();
  const handoffs = usePages(
    ["handoffs", status],
    (cursor) => api.GET("/api/handoffs", { params: { query: { status, cursor } } }),
    LIVE_MS,
  );
  const linkedId = useSearchParams()[0].get("id");
  if (linkedId) return <LinkedHandoff id={linkedId} />;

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
                  {handoff.assignee ? `For ${handoff.assignee}, from` : "From"} {handoff.handed_off_by},{" "}
                  <Time at={handoff.created_at} />
                </span>
              </button>
            </li>
          ))}
        </ul>
        {selected && <HandoffCard key={selected.id} handoff={selected} />}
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
          <EmptyState icon={Forward} title={status === "open" ? "Nothing is waiting" : "Nothing is done yet"}>
            When the documents do not answer a question, choose Hand off below its reply.
          </EmptyState>
        }
      >
        {listAndNote}
      </Paged>
    </Page>
  );
}

/** Where a notice's link leads. By now the hand-off may be done, or far down the list. */
function LinkedHandoff({ id }: { id: string }) {
  const handoff = useQuery({
    queryKey: ["handoff", id],
    queryFn: () => bodyOf(api.GET("/api/handoffs/{handoff_id}", { params: { path: { handoff_id: id } } })),
  });
  return (
    <Page title="Hand-off" lede="" actions={<LinkButton to="/handoffs">All hand-offs</LinkButton>}>
      <Loaded query={handoff}>{(found) => <HandoffCard handoff={found} />}</Loaded>
    </Page>
  );
}

function HandoffCard({ handoff }: { handoff: Handoff }) {
  const isOpen = handoff.status === "open";
  const change = useMutation({
    mutationFn: (body: Schemas["HandoffChange"]) =>
      api.PATCH("/api/handoffs/{handoff_id}", { params: { path: { handoff_id: handoff.id } }, body }),
  });
  return (
    <article className={styles.note} aria-label="Hand-off note">
      <h2>{handoff.title}</h2>
      <div className="row wrap">
        <Button
          small
          variant={isOpen ? "primary" : "plain"}
          icon={isOpen ? Check : Undo2}
          busy={change.isPending}
          onClick={() => change.mutate({ status: isOpen ? "done" : "open" })}
        >
          {isOpen ? "Mark done" : "Reopen"}
        </Button>
        <AssigneeSelect value={handoff.assignee} onChange={(assignee) => change.mutate({ assignee })} />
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
      <ErrorNotice error={change.error} />
      <NoteText note={handoff.note} />
    </article>
  );
}
