import { keepPreviousData, useQuery } from "@tanstack/react-query";
import { useState } from "react";
import { api, bodyOf } from "@/api/client";
import { ExportButton } from "@/ui/ExportButton";
import { Segmented } from "@/ui/fields";
import { Loaded } from "@/ui/Loaded";
import { Page } from "@/ui/Page";
import { DailyPlot, type Series } from "./DailyPlot";
import { GapList } from "./GapList";

const PERIODS = { "7": "7 days", "30": "30 days", "90": "90 days" };
const WHILE_PENDING_MS = 1000;

const VERDICTS: Series[] = [
  { name: "Answered", field: "answered", tone: "good" },
  { name: "Not answered", field: "refused", tone: "neutral" },
  { name: "Could not check", field: "cannot_conclude", tone: "bad" },
];
const DRAFTS: Series[] = [
  { name: "Used as they stood", field: "copied_unchanged", tone: "accent" },
  { name: "Edited first", field: "copied_edited", tone: "caution" },
];

export function Gaps({ onWrite }: { onWrite: (request: string) => void }) {
  const [period, setPeriod] = useState<keyof typeof PERIODS>("30");
  const days = Number(period);
  const activity = useQuery({
    queryKey: ["activity", days],
    queryFn: () => bodyOf(api.GET("/api/activity", { params: { query: { days } } })),
    placeholderData: keepPreviousData,
  });
  const gaps = useQuery({
    queryKey: ["gaps", days],
    queryFn: () => bodyOf(api.GET("/api/gaps", { params: { query: { days } } })),
    placeholderData: keepPreviousData,
    refetchInterval: ({ state }) => (state.data?.pending ? WHILE_PENDING_MS : false),
  });

  return (
    <Page
      title="Gaps"
      lede="What the documents could not answer, grouped by meaning, most frequent first."
      actions={
        <>
          <Segmented label="Period" value={period} options={PERIODS} onChange={setPeriod} />
          <ExportButton name="activity" days={days} />
          <ExportButton name="gaps" days={days} />
        </>
      }
    >
      <Loaded query={activity}>
        {({ days }) => (
          <div className="tiles">
            <DailyPlot title="Verdicts" days={days} series={VERDICTS} />
            <DailyPlot title="Drafts" days={days} series={DRAFTS} />
          </div>
        )}
      </Loaded>
      <Loaded query={gaps}>{(report) => <GapList report={report} onWrite={onWrite} />}</Loaded>
    </Page>
  );
}
