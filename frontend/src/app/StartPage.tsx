import { useLocation } from "react-router";
import { Composer } from "@/features/ask/Composer";
import { RecentConversations } from "@/features/conversations/RecentConversations";
import { NoDocuments } from "@/features/documents/NoDocuments";
import { useSources } from "@/features/documents/sources";
import { LinkButton } from "@/ui/Button";
import { count } from "@/ui/format";
import { PageTitle } from "@/ui/Page";
import styles from "./pages.module.css";

const TOUR = [
  "What does the sentry-trace header do?",
  "Is JavaScript SDK version 99.0 supported?",
  "Do you have an on-premises edition?",
  "Delete our production project",
];

export function StartPage() {
  const location = useLocation();
  const sources = useSources().data;
  const documents = sources?.reduce((total, source) => total + source.documents, 0);
  const hasSamples = sources?.some(({ kind }) => kind === "samples");
  const noun = hasSamples && sources?.length === 1 ? "fictional sample article" : "document";

  return (
    <div className={styles.start}>
      <PageTitle>New question</PageTitle>
      <div className="stack-tight">
        <h1>What does the customer ask?</h1>
        <p className="soft">
          Answers come from {documents ? count(documents, noun) : "your documents"}. Whatever they do not cover goes to
          a person.
        </p>
      </div>
      <Composer key={location.key} examples={hasSamples ? TOUR : []} />
      {documents === 0 && (
        <NoDocuments>
          <LinkButton variant="primary" to="/documents">
            Add documents
          </LinkButton>
        </NoDocuments>
      )}
      <RecentConversations />
    </div>
  );
}
