import { useMutation } from "@tanstack/react-query";
import { FlaskConical } from "lucide-react";
import { useEffect } from "react";
import { api, type Schemas } from "@/api/client";
import { usePages } from "@/api/queries";
import { Badge } from "@/ui/Badge";
import { Button } from "@/ui/Button";
import { DocumentLink } from "@/ui/DocumentLink";
import { EmptyState } from "@/ui/EmptyState";
import { useHotkey, type Hotkey } from "@/ui/hotkeys";
import { Paged } from "@/ui/Loaded";
import { ErrorNotice } from "@/ui/Notice";
import { Section } from "@/ui/Page";
import { Review } from "@/ui/Review";
import type { Tone } from "@/ui/tone";
import styles from "./trial.module.css";

type Ticket = Schemas["TrialTicket"];
type Rating = Schemas["NewRating"]["rating"];

const RATINGS: Record<Rating, { hotkey: Hotkey; words: string; short: string; tone: Tone }> = {
  send: { hotkey: "1", words: "Send as it is", short: "Send", tone: "good" },
  light_edit: { hotkey: "2", words: "Light edit", short: "Edit", tone: "good" },
  wrong: { hotkey: "3", words: "Wrong", short: "Wrong", tone: "bad" },
  rightly_handed_off: { hotkey: "4", words: "Rightly handed off", short: "Handed off", tone: "neutral" },
  should_have_answered: { hotkey: "5", words: "Should have been answered", short: "Missed", tone: "caution" },
};
const HANDLINGS: Record<Schemas["TrialDraft"]["handling"], string> = {
  drafted: "The draft",
  partly_drafted: "Partly handed off",
  handed_off: "Handed off",
};

export function TrialTickets({ trial, changed }: { trial: Schemas["Trial"]; changed: boolean }) {
  const tickets = usePages(["trial-tickets", trial.id, changed], (cursor) =>
    api.GET("/api/trials/{trial_id}/tickets", { params: { path: { trial_id: trial.id }, query: { changed, cursor } } }),
  );
  const { refetch } = tickets;
  useEffect(() => void refetch({ cancelRefetch: trial.status !== "running" }), [refetch, trial.run, trial.status]);

  return (
    <Paged
      query={tickets}
      empty={
        <EmptyState icon={FlaskConical} title={changed ? "No draft has changed" : "No ticket has been run yet"}>
          Tickets appear here as they are run.
        </EmptyState>
      }
    >
      {(items) => (
        <Review
          label="Tickets"
          items={items}
          idOf={({ position }) => String(position)}
          first={items.find(({ rating }) => !rating)}
          row={({ position, subject, message, rating }) => (
            <>
              <span className="fine">{position}</span>
              <span className="grow truncate">{subject || message}</span>
              {rating && <Badge tone={RATINGS[rating].tone}>{RATINGS[rating].short}</Badge>}
            </>
          )}
        >
          {(ticket, open) => (
            <TicketCard
              key={ticket.position}
              trialId={trial.id}
              ticket={ticket}
              onRated={() => open(items.find(({ position, rating }) => position > ticket.position && !rating))}
            />
          )}
        </Review>
      )}
    </Paged>
  );
}

function TicketCard({ trialId, ticket, onRated }: { trialId: string; ticket: Ticket; onRated: () => void }) {
  const { draft, earlier, position } = ticket;
  const rating = useMutation({
    mutationFn: (rating: Rating) =>
      api.PUT("/api/trials/{trial_id}/tickets/{position}/rating", {
        params: { path: { trial_id: trialId, position } },
        body: { rating },
      }),
    onSuccess: onRated,
  });
  return (
    <article className="card stack" aria-label={`Ticket ${position}`}>
      <div className="row wrap" role="group" aria-label="Rating">
        {draft.fitting_ratings.map((each) => (
          <RatingButton
            key={each}
            rating={each}
            chosen={each === ticket.rating}
            onChoose={() => !rating.isPending && rating.mutate(each)}
          />
        ))}
      </div>
      <ErrorNotice error={rating.error} />
      <Text title="The customer wrote">{[ticket.subject, ticket.message].filter(Boolean).join("\n\n")}</Text>
      <div className={styles.beside}>
        <div className="stack">
          <Text title={HANDLINGS[draft.handling]}>{draft.text || "No reply."}</Text>
          <p className="fine">
            {draft.because}{" "}
            {draft.sources.map((source) => (
              <DocumentLink key={source.document_id} to={source}>
                {source.filename}{" "}
              </DocumentLink>
            ))}
          </p>
        </div>
        <Text title="Really sent">{ticket.sent_reply || "The export has no reply."}</Text>
        {draft.held_back && <Text title="Held back: choose 5 only if this is right">{draft.held_back}</Text>}
        {earlier && <Text title={`Last run: ${HANDLINGS[earlier.handling]}`}>{earlier.text || "No reply."}</Text>}
      </div>
    </article>
  );
}

function RatingButton({ rating, chosen, onChoose }: { rating: Rating; chosen: boolean; onChoose: () => void }) {
  const { hotkey, words } = RATINGS[rating];
  useHotkey(hotkey, onChoose);
  return (
    <Button variant={chosen ? "primary" : "plain"} aria-pressed={chosen} hotkey={hotkey} onClick={onChoose}>
      {words}
    </Button>
  );
}

function Text({ title, children }: { title: string; children: string }) {
  return (
    <Section title={title}>
      <p className={styles.text} dir="auto" tabIndex={0}>
        {children}
      </p>
    </Section>
  );
}
