import { Send } from "lucide-react";
import type { ReactNode } from "react";
import { Button } from "@/ui/Button";
import { useHotkey } from "@/ui/hotkeys";
import { ErrorNotice, Notice } from "@/ui/Notice";
import type { Finishing } from "./finishing";
import type { Ticket } from "./tickets";

interface Props {
  ticket: Ticket;
  finishing: Finishing;
  /** The draft promises a later answer, so sending it also hands that off. */
  handsOff: boolean;
  /** Other ways to finish, beside Send. */
  children: ReactNode;
}

export function SendControls({ ticket, finishing, handsOff, children }: Props) {
  useHotkey("S", finishing.send);
  const markRead = (
    <Button small onClick={() => finishing.markRead()}>
      I have read it
    </Button>
  );
  return (
    <div className="stack">
      <div role="status" className="stack-tight">
        {ticket.problem && <Notice tone="caution">{ticket.problem}</Notice>}
        {finishing.isUnread && (
          <Notice tone="caution" action={markRead}>
            A new message has come since you opened this ticket.
          </Notice>
        )}
        <p className="fine">
          {finishing.isSent ? "This reply has been approved. To write again, change it." : `To ${ticket.sender}.`}
          {handsOff && !finishing.isSent && " It promises a later answer, so sending also hands that off."}
        </p>
      </div>
      <ErrorNotice error={finishing.error} />
      <div className="row wrap">
        <Button
          variant="primary"
          className="grow"
          icon={Send}
          hotkey="S"
          disabled={!finishing.isSendable}
          busy={finishing.isSending}
          onClick={finishing.send}
        >
          Send
        </Button>
        {children}
      </div>
    </div>
  );
}
