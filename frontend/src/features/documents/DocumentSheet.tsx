import { useQuery } from "@tanstack/react-query";
import { ExternalLink } from "lucide-react";
import { useEffect, useRef, useState } from "react";
import { api, bodyOf, type Schemas } from "@/api/client";
import { Badge } from "@/ui/Badge";
import { LinkButton } from "@/ui/Button";
import { Dialog } from "@/ui/Dialog";
import type { Place } from "@/ui/DocumentLink";
import { Segmented } from "@/ui/fields";
import { Loaded } from "@/ui/Loaded";
import { isWebAddress, Markdown } from "@/ui/Markdown";
import { Notice } from "@/ui/Notice";
import { InternalBadge } from "@/ui/sources";
import { fromCodePoints, inCodePoints, type Span } from "@/ui/spans";
import { Time } from "@/ui/Time";
import styles from "./documents.module.css";
import { ExtractedText } from "./ExtractedText";
import { MarkedPage, pageOf } from "./MarkedPage";
import { Omissions } from "./Omissions";
import { useSources } from "./sources";

/** Formatting takes the whole text at once, and a longer one would freeze the page. */
const LONGEST_FORMATTED = 60_000;

/** Where the quote stands now. The document may have been edited since it was cited. */
export function spanOf({ start = 0, end = 0, quote }: Place, text: string): Span | undefined {
  const cited = fromCodePoints(text, start, end);
  if (quote === undefined) return end > start ? cited : undefined;
  if (text.slice(cited.start, cited.end) === quote) return cited;
  const moved = text.indexOf(quote);
  return moved < 0 ? undefined : { start: moved, end: moved + quote.length };
}

export function DocumentSheet({ place, onClose }: { place: Place; onClose: () => void }) {
  const { document_id } = place;
  const document = useQuery({
    queryKey: ["document", document_id],
    async queryFn() {
      const options = { params: { path: { document_id } } };
      const [text, reading] = await Promise.all([
        bodyOf(api.GET("/api/documents/{document_id}", options)),
        bodyOf(api.GET("/api/documents/{document_id}/reading", options)),
      ]);
      return { ...text, reading };
    },
    gcTime: 0,
  });
  return (
    <Dialog title={document.data?.title ?? "Document"} shape="sheet" onClose={onClose}>
      <Loaded query={document}>{(loaded) => <Contents document={loaded} place={place} />}</Loaded>
    </Dialog>
  );
}

interface Props {
  document: Schemas["DocumentWithText"] & { reading: Schemas["Transcription"] };
  place: Place;
}

function Contents({ document, place }: Props) {
  const { text, message, reading } = document;
  const isSample = useSources().data?.some(({ id, kind }) => id === document.source_id && kind === "samples");
  const span = spanOf(place, text);
  const quote = span && inCodePoints(text, span);

  const canFormat = text.length <= LONGEST_FORMATTED;
  const views = {
    ...(canFormat && { formatted: "Formatted" }),
    extracted: "Extracted text",
    ...(reading.shows_pages && { page: "Page" }),
  };
  // Only the page can show whether OCR read a quote rightly.
  const isScanned = quote && reading.shows_pages && reading.scanned_pages.includes(pageOf(reading, quote));
  const [view, setView] = useState<string>(isScanned ? "page" : canFormat ? "formatted" : "extracted");

  const contents = useRef<HTMLDivElement>(null);
  useEffect(() => {
    contents.current?.querySelector("mark")?.scrollIntoView({ block: "center" });
  }, [view]);

  return (
    <div className="stack" ref={contents}>
      <div className={styles.about}>
        <span className="fine grow">
          {document.filename} · updated <Time at={document.updated_at} />
        </span>
        {isSample && <Badge>Fictional sample</Badge>}
        {document.internal && <InternalBadge />}
        {isWebAddress(document.url) && (
          <LinkButton small icon={ExternalLink} to={document.url} target="_blank" rel="noreferrer">
            Public article
          </LinkButton>
        )}
        {Object.keys(views).length > 1 && (
          <Segmented label="Form of the text" value={view} options={views} onChange={setView} />
        )}
      </div>
      {message && <Notice tone="caution">{message}</Notice>}
      <Omissions omissions={reading.omissions} />
      {place.quote && !span && (
        <Notice tone="caution">The document has changed, and no longer holds that passage.</Notice>
      )}
      {view === "formatted" && (
        <Markdown className={styles.formatted} highlighted={span}>
          {text}
        </Markdown>
      )}
      {view === "extracted" && <ExtractedText text={text} span={span} />}
      {view === "page" && <MarkedPage documentId={document.id} reading={reading} quote={quote} />}
    </div>
  );
}
