import { Compass } from "lucide-react";
import { useRef } from "react";
import { ErrorBoundary } from "react-error-boundary";
import { Navigate, Route, Routes, useLocation } from "react-router";
import { useCounts } from "@/api/counts";
import { holds, useSession } from "@/api/session";
import { usePasteToAsk } from "@/features/ask/unsent";
import { DocumentSheet } from "@/features/documents/DocumentSheet";
import { Button, LinkButton } from "@/ui/Button";
import { useOpenDocument } from "@/ui/DocumentLink";
import { EmptyState } from "@/ui/EmptyState";
import { Notice } from "@/ui/Notice";
import { Page } from "@/ui/Page";
import { ConversationPage } from "./ConversationPage";
import { DESTINATIONS } from "./destinations";
import styles from "./Shell.module.css";
import { Sidebar } from "./Sidebar";
import { StartPage } from "./StartPage";
import { TicketPage } from "./TicketPage";

export function Shell() {
  const caller = useSession().data?.caller;
  const { pathname } = useLocation();
  const openDocument = useOpenDocument();
  const main = useRef<HTMLElement>(null);
  usePasteToAsk();

  const destinations = Object.values(DESTINATIONS).flat();
  return (
    <div
      className={styles.shell}
      onKeyDown={({ key, target }) => {
        const inTextBox = target instanceof HTMLElement && target.matches("textarea, input, select");
        if (key === "Escape" && inTextBox && !target.closest("dialog")) {
          target.parentElement?.closest<HTMLElement>("[tabindex]")?.focus();
        }
      }}
    >
      <button type="button" className={styles.skip} onClick={() => main.current?.focus()}>
        Skip to the page
      </button>
      <Sidebar />
      <main key={pathname} ref={main} className={styles.main} tabIndex={-1}>
        <ErrorBoundary FallbackComponent={Broken}>
          <Routes>
            <Route index element={<FirstPage />} />
            <Route path="/new" element={<StartPage />} />
            {holds(caller, "operator") && <Route path="/inbox/:ticketId" element={<TicketPage />} />}
            <Route path="/c/:conversationId" element={<ConversationPage />} />
            {destinations.map(
              ({ path, page, role }) => holds(caller, role) && <Route key={path} path={path} Component={page} />,
            )}
            <Route path="*" element={<NoSuchPage />} />
          </Routes>
        </ErrorBoundary>
      </main>
      {openDocument.current && <DocumentSheet place={openDocument.current} onClose={openDocument.close} />}
    </div>
  );
}

/** The Inbox once it has tickets. It is settled once, so that a first ticket cannot take away a half-typed question. */
function FirstPage() {
  const counts = useCounts();
  const { search } = useLocation();
  return !counts.isLoading && <Navigate replace to={`${counts.data?.has_tickets ? "/inbox" : "/new"}${search}`} />;
}

function NoSuchPage() {
  return (
    <Page title="No such page" lede="">
      <EmptyState
        icon={Compass}
        title="There is nothing at this address"
        action={<LinkButton to="/new">Ask a question</LinkButton>}
      >
        The link may be wrong, or the page may need a role that your account lacks.
      </EmptyState>
    </Page>
  );
}

function Broken({ error }: { error: unknown }) {
  return (
    <Page title="This page broke" lede="Your drafts are kept.">
      <Notice tone="bad" action={<Button onClick={() => location.reload()}>Reload</Button>}>
        {String(error)}
      </Notice>
    </Page>
  );
}
