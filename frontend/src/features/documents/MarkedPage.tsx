import { useQuery } from "@tanstack/react-query";
import { ChevronLeft, ChevronRight } from "lucide-react";
import { useRef, useState } from "react";
import { api, type Schemas } from "@/api/client";
import { IconButton } from "@/ui/Button";
import { Loaded } from "@/ui/Loaded";
import { ScannedBadge } from "@/ui/sources";
import type { Span } from "@/ui/spans";
import styles from "./documents.module.css";

/** The number of the page on which a quote starts. Its offsets count code points. */
export function pageOf({ page_starts }: Schemas["Transcription"], quote: Span | undefined): number {
  return quote ? page_starts.findLastIndex((start) => start <= quote.start) + 1 : 1;
}

/** The content security policy admits `data:` pictures, and no `blob:`. */
function addressOf(picture: Blob): Promise<string> {
  return new Promise((resolve) => {
    const reader = new FileReader();
    reader.onload = () => resolve(reader.result as string);
    reader.readAsDataURL(picture);
  });
}

interface Props {
  documentId: string;
  reading: Schemas["Transcription"];
  quote: Span | undefined;
}

/** The pages of a PDF or a scan as they look, starting with the one on which the quote is marked. */
export function MarkedPage({ documentId, reading, quote }: Props) {
  const quoted = pageOf(reading, quote);
  const last = reading.page_starts.length;
  const [number, setNumber] = useState(quoted);
  const params = { path: { document_id: documentId, number }, query: number === quoted ? quote : undefined };
  const picture = useQuery({
    queryKey: ["page", params],
    async queryFn({ signal }) {
      const options = { params, parseAs: "stream", signal } as const;
      const { response } = await api.GET("/api/documents/{document_id}/pages/{number}", options);
      return { address: await addressOf(await response.blob()), markTop: response.headers.get("X-Mark-Top") };
    },
    // A scan's page is read again by OCR, which takes seconds.
    staleTime: Infinity,
    gcTime: 0,
  });

  const mark = useRef<HTMLSpanElement>(null);
  const turnTo = (next: number) => ({ disabled: next < 1 || next > last, onClick: () => setNumber(next) });
  const description = params.query ? `Page ${number}, with the quote marked` : `Page ${number}`;
  return (
    <>
      <div className="row">
        <IconButton label="Previous page" icon={ChevronLeft} {...turnTo(number - 1)} />
        <span role="status">
          Page {number} of {last}
        </span>
        <IconButton label="Next page" icon={ChevronRight} {...turnTo(number + 1)} />
        {reading.scanned_pages.includes(number) && <ScannedBadge />}
      </div>
      <Loaded query={picture}>
        {({ address, markTop }) => (
          <div className={styles.page}>
            <img src={address} alt={description} onLoad={() => mark.current?.scrollIntoView({ block: "center" })} />
            {markTop && <span ref={mark} style={{ top: `${Number(markTop) * 100}%` }} />}
          </div>
        )}
      </Loaded>
    </>
  );
}
