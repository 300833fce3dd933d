import { useState } from "react";
import { Confirmations } from "@/features/confirmations/Confirmations";
import { Marks } from "@/features/marks/Marks";
import { ExportButton } from "@/ui/ExportButton";
import { Segmented } from "@/ui/fields";
import { Page } from "@/ui/Page";

const VIEWS = { confirmed: "Confirmed answers", wrong: "Marked wrong" };

export function FeedbackPage() {
  const [view, setView] = useState<keyof typeof VIEWS>("confirmed");
  return (
    <Page
      title="Feedback"
      lede="What operators confirmed or marked wrong. Both export as cases for grounded eval."
      actions={
        <>
          <Segmented label="View" value={view} options={VIEWS} onChange={setView} />
          <ExportButton name="cases" />
        </>
      }
    >
      {view === "confirmed" ? <Confirmations /> : <Marks />}
    </Page>
  );
}
