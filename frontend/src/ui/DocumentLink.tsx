import type { ReactNode } from "react";
import { Link, useLocation, useNavigate, useSearchParams } from "react-router";

/** A document, or a quote in it. Offsets count code points. */
export interface Place {
  document_id: string;
  start?: number;
  end?: number;
  quote?: string;
}

const PARAMETERS = ["document", "start", "end"];

/** The open document is part of the address, so that it can be linked to and Back closes it. */
export function useOpenDocument() {
  const [parameters] = useSearchParams();
  const navigate = useNavigate();
  const quote = useLocation().state as string | null;

  function addressOf(place?: Place) {
    const search = new URLSearchParams(parameters);
    PARAMETERS.forEach((name) => search.delete(name));
    if (place) search.set("document", place.document_id);
    if (place?.end) {
      search.set("start", String(place.start));
      search.set("end", String(place.end));
    }
    return { search: search.toString() };
  }

  const id = parameters.get("document");
  const [start, end] = [Number(parameters.get("start")), Number(parameters.get("end"))];
  const current: Place | undefined = id ? { document_id: id, start, end, quote: quote ?? undefined } : undefined;
  return {
    current,
    addressOf,
    open: (place: Place) => void navigate(addressOf(place), { state: place.quote }),
    close: () => void navigate(addressOf(), { replace: true }),
  };
}

export function DocumentLink({ to, className, children }: { to: Place; className?: string; children: ReactNode }) {
  const { addressOf } = useOpenDocument();
  return (
    <Link to={addressOf(to)} state={to.quote} className={className}>
      {children}
    </Link>
  );
}
