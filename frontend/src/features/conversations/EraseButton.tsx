import { useQueryClient } from "@tanstack/react-query";
import { api, type Schemas } from "@/api/client";
import { holds, useSession } from "@/api/session";
import { ConfirmButton } from "@/ui/ConfirmButton";
import { forgetStored } from "@/ui/stored";

interface Props {
  conversation: Schemas["Conversation"];
  onErased?: () => unknown;
}

export function EraseButton({ conversation: { id, title, started_by }, onErased }: Props) {
  const caller = useSession().data?.caller;
  const queryClient = useQueryClient();
  if (!holds(caller, caller?.name === started_by ? "operator" : "admin")) return null;

  async function erase() {
    await api.DELETE("/api/conversations/{conversation_id}", { params: { path: { conversation_id: id } } });
    forgetStored(sessionStorage, id);
    await onErased?.();
    queryClient.removeQueries({ queryKey: ["conversation", id] });
  }

  return (
    <ConfirmButton verb="Erase" subject="this conversation" act={erase}>
      The text of “{title}” is removed everywhere: its replies, hand-offs, confirmations and the audit trail’s details.
      This cannot be undone.
    </ConfirmButton>
  );
}
