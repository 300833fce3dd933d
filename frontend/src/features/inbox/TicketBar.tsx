import { useMutation, useQueryClient } from "@tanstack/react-query";
import { Archive, ArchiveRestore, ChevronDown, ChevronUp } from "lucide-react";
import { useNavigate } from "react-router";
import { useSession } from "@/api/session";
import { AssigneeSelect } from "@/ui/AssigneeSelect";
import { Badge } from "@/ui/Badge";
import { Button, IconButton } from "@/ui/Button";
import { useHotkey } from "@/ui/hotkeys";
import { ErrorNotice } from "@/ui/Notice";
import { PageTitle } from "@/ui/Page";
import type { Finishing } from "./finishing";
import styles from "./inbox.module.css";
import { LastOutcome } from "./LastOutcome";
import { changeTicket, listOf, LISTS, titleOf, type Ticket } from "./tickets";

export function TicketBar({ ticket, finishing }: { ticket: Ticket; finishing: Finishing }) {
  const me = useSession().data?.caller?.name ?? null;
  const navigate = useNavigate();
  const queryClient = useQueryClient();
  const assigning = useMutation({
    mutationFn: (assignee: string | null) => changeTicket(ticket.id, { assignee }),
    onSuccess: (changed) => queryClient.setQueryData(["ticket", ticket.id], changed),
  });
  const opener = (other?: { id: string }) => other && (() => void navigate(`/inbox/${other.id}`));
  const [openPrevious, openNext] = [opener(finishing.previous), opener(finishing.next)];

  useHotkey("A", () => assigning.mutate(ticket.assignee === me ? null : me));
  useHotkey("X", finishing.toggleClosed);
  useHotkey("Shift+J", openNext);
  useHotkey("Shift+K", openPrevious);

  const { words, tone } = LISTS[listOf(ticket)];
  const isClosed = ticket.status === "closed";
  return (
    <div className={styles.bar}>
      <PageTitle>{titleOf(ticket)}</PageTitle>
      <h1 className="truncate" dir="auto">
        {titleOf(ticket)}
      </h1>
      <Badge tone={tone}>{words}</Badge>
      <LastOutcome />
      <ErrorNotice error={assigning.error} />
      <AssigneeSelect value={ticket.assignee} onChange={assigning.mutate} />
      <Button
        icon={isClosed ? ArchiveRestore : Archive}
        hotkey="X"
        busy={finishing.isClosing}
        onClick={finishing.toggleClosed}
      >
        {isClosed ? "Reopen" : "Close"}
      </Button>
      <IconButton label="Previous ticket (Shift+K)" icon={ChevronUp} disabled={!openPrevious} onClick={openPrevious} />
      <IconButton label="Next ticket (Shift+J)" icon={ChevronDown} disabled={!openNext} onClick={openNext} />
    </div>
  );
}
