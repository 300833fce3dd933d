import { Inbox, SearchX } from "lucide-react";
import { useState } from "react";
import { Navigate, useLocation, useSearchParams } from "react-router";
import type { Schemas } from "@/api/client";
import { amount, useCounts, type Whose } from "@/api/counts";
import { EmptyState } from "@/ui/EmptyState";
import { SearchBox, Segmented, Select } from "@/ui/fields";
import { useHotkey } from "@/ui/hotkeys";
import { Loaded, Paged } from "@/ui/Loaded";
import { Loading } from "@/ui/Loading";
import { Page } from "@/ui/Page";
import { useSettled } from "@/ui/useSettled";
import { ChannelProblems, HOW_TO_CONNECT } from "./Channels";
import { LastOutcome } from "./LastOutcome";
import { TicketTable } from "./TicketTable";
import { LISTS, useTickets, useWhose, type List } from "./tickets";

const WHOSE: Record<Whose, string> = {
  "mine and unassigned": "Mine and unassigned",
  mine: "Mine",
  unassigned: "Unassigned",
  everyone: "Everyone’s",
};
const ALL_LISTS = Object.keys(LISTS) as List[];

function countOf(list: List, { lanes, preparing }: Schemas["Counts"]): number {
  return list === "preparing" ? preparing : (lanes[list] ?? 0);
}

export function InboxPage() {
  const [whose, setWhose] = useWhose();
  const counts = useCounts(whose);
  const location = useLocation();
  const [parameters, setParameters] = useSearchParams();
  const [typed, setTyped] = useState("");
  const list = ALL_LISTS.find((each) => each === parameters.get("list"));

  // It opens on the first list that has work, and then stays put whatever comes in.
  if (!list && counts.isFetchedAfterMount) {
    const first = ALL_LISTS.find((each) => each !== "preparing" && counts.data && countOf(each, counts.data) > 0);
    return <Navigate replace to={`?list=${first ?? "ready"}`} state={location.state as unknown} />;
  }

  const filters = (
    <div className="row">
      <SearchBox label="Subject or sender" maxLength={200} value={typed} onChange={setTyped} />
      <Select label="Whose tickets" value={whose} options={WHOSE} onChange={setWhose} />
    </div>
  );
  const open = (chosen: List) => {
    setTyped("");
    setParameters({ list: chosen }, { replace: true });
  };
  return (
    <Page title="Inbox" lede="Oldest first. Nothing is sent without you." actions={filters}>
      <ChannelProblems />
      <Loaded query={counts}>
        {(counted) => list && <Lists list={list} counts={counted} typed={typed.trim()} onOpen={open} />}
      </Loaded>
    </Page>
  );
}

interface ListsProps {
  list: List;
  counts: Schemas["Counts"];
  typed: string;
  onOpen: (list: List) => void;
}

function Lists({ list, counts, typed, onOpen }: ListsProps) {
  const words = useSettled(typed);
  const tickets = useTickets(list, words);
  const offered = ALL_LISTS.filter((each) => each !== "preparing" || each === list || counts.preparing > 0);
  const move = (step: number) => onOpen(offered[offered.indexOf(list) + step] ?? list);
  useHotkey("ArrowRight", () => move(1));
  useHotkey("ArrowLeft", () => move(-1));

  if (!counts.has_tickets) {
    return (
      <EmptyState icon={Inbox} title="No ticket has come yet">
        {HOW_TO_CONNECT}
      </EmptyState>
    );
  }
  const labelOf = (each: List) => `${LISTS[each].words} ${countOf(each, counts) ? amount(countOf(each, counts)) : ""}`;
  const options = Object.fromEntries(offered.map((each) => [each, labelOf(each).trim()])) as Record<List, string>;
  const empty = words ? (
    <EmptyState icon={SearchX} title="No ticket has those words">
      To search what customers wrote, use Conversations.
    </EmptyState>
  ) : (
    <EmptyState icon={Inbox} title="Nothing is in this list">
      New tickets appear by themselves.
    </EmptyState>
  );
  return (
    <>
      <div className="row wrap">
        {!words && <Segmented label="List" value={list} options={options} onChange={onOpen} />}
        <LastOutcome />
      </div>
      {tickets.isPlaceholderData ? (
        <Loading />
      ) : (
        <Paged query={tickets} empty={empty}>
          {(items) => <TicketTable key={list} tickets={items} withList={!!words} />}
        </Paged>
      )}
    </>
  );
}
