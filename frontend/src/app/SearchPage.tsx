import { useState } from "react";
import { useSearchParams } from "react-router";
import { RememberButton } from "@/features/confirmations/RememberButton";
import { ManualSearch } from "@/features/evidence/ManualSearch";
import { Page } from "@/ui/Page";
import styles from "./pages.module.css";

export function SearchPage() {
  const [parameters] = useSearchParams();
  const [query, setQuery] = useState(parameters.get("q") ?? "");
  return (
    <Page title="Search" lede="Look through the documents by meaning and by keyword.">
      <div className={styles.column}>
        <h2 className="for-screen-readers">Passages</h2>
        <ManualSearch
          query={query}
          onQuery={setQuery}
          autoFocus
          actions={({ source, request }) => <RememberButton passage={source} request={request} />}
        />
      </div>
    </Page>
  );
}
