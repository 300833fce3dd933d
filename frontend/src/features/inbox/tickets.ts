import { useQuery } from "@tanstack/react-query";
import { api, bodyOf, type Schemas } from "@/api/client";
import { useHolders, type Whose } from "@/api/counts";
import { LIVE_MS, usePages } from "@/api/queries";
import { useStored } from "@/ui/stored";
import type { Tone } from "@/ui/tone";

export type Ticket = Schemas["TicketWithThread"];
type Lane = Ticket["lane"];
/** A list of the Inbox: open tickets by what they need, and the others by their status. */
export type List = Lane | Exclude<Ticket["status"], "open">;

/** The `started_by` of a ticket's conversation. */
export const STARTS_TICKETS = "(inbox)";
const WHILE_PREPARING_MS = 1_000;

export const LISTS: Record<List, { words: string; tone: Tone }> = {
  ready: { words: "Ready to send", tone: "good" },
  look: { words: "Needs a look", tone: "caution" },
  person: { words: "Needs a person", tone: "accent" },
  nothing: { words: "Asks nothing", tone: "neutral" },
  preparing: { words: "Being drafted", tone: "neutral" },
  replied: { words: "Replied", tone: "neutral" },
  closed: { words: "Closed", tone: "neutral" },
};

export const listOf = ({ status, lane }: Pick<Ticket, "status" | "lane">): List => (status === "open" ? lane : status);

export const titleOf = ({ subject }: { subject: string }) => subject || "No subject";

export function ticketsWaiting({ lanes: { ready = 0, look = 0, person = 0 } }: Schemas["Counts"]): number {
  return ready + look + person;
}

export function useWhose(): [Whose, (whose: Whose) => void] {
  const [whose, store] = useStored(sessionStorage, "inbox-whose");
  return [(whose as Whose | null) ?? "mine and unassigned", store];
}

/** Words are looked for in every list, and among everyone's tickets. */
export function useTickets(list: List, words = "") {
  const holders = useHolders(useWhose()[0]);
  const isStatus = list === "preparing" || list === "replied" || list === "closed";
  const listed = isStatus ? { status: list } : { status: "open" as const, lane: list };
  const query = words ? { q: words } : { ...listed, ...holders };
  return usePages(
    ["tickets", query],
    (cursor) => api.GET("/api/inbox", { params: { query: { ...query, cursor } } }),
    LIVE_MS,
  );
}

export const pathOf = (ticket_id: string) => ({ path: { ticket_id } });

export const readTicket = (id: string) => bodyOf(api.GET("/api/inbox/{ticket_id}", { params: pathOf(id) }));

export const changeTicket = (id: string, body: Schemas["TicketChange"]) =>
  bodyOf(api.PATCH("/api/inbox/{ticket_id}", { params: pathOf(id), body }));

export function useTicket(id: string) {
  return useQuery({
    queryKey: ["ticket", id],
    queryFn: () => readTicket(id),
    refetchInterval: ({ state }) => (state.data?.status === "preparing" ? WHILE_PREPARING_MS : LIVE_MS),
    // What is shown first counts as read, so it must not be a copy from an earlier visit.
    gcTime: 0,
  });
}
