import {
  CircleCheck,
  CircleDashed,
  CircleHelp,
  CircleSlash,
  CloudOff,
  GitCompareArrows,
  Languages,
  MessageCircleCheck,
  ShieldAlert,
  UserCheck,
  type LucideIcon,
} from "lucide-react";
import type { Schemas } from "@/api/client";
import { Badge } from "./Badge";
import type { Tone } from "./tone";

export interface Status {
  words: string;
  tone: Tone;
  icon: LucideIcon;
}

export interface Judged {
  verdict: Schemas["Verdict"];
  reason?: Schemas["Reason"] | null;
  confidence?: Schemas["Confidence"] | null;
}

const BY_VERDICT: Record<Schemas["Verdict"], Status> = {
  ANSWERED: { words: "Answered", tone: "good", icon: CircleCheck },
  REFUSED: { words: "Not answered", tone: "neutral", icon: CircleSlash },
  CANNOT_CONCLUDE: { words: "Could not check", tone: "bad", icon: CloudOff },
};

const BY_REASON: Partial<Record<Schemas["Reason"], Status>> = {
  confirmed: { words: "Answered, as confirmed", tone: "good", icon: UserCheck },
  partly_covered: { words: "Partly answered", tone: "caution", icon: CircleDashed },
  conflicting_sources: { words: "Sources disagree", tone: "caution", icon: GitCompareArrows },
  destructive_request: { words: "Refused: destructive request", tone: "caution", icon: ShieldAlert },
  unsupported_language: { words: "Language not supported", tone: "neutral", icon: Languages },
  nothing_asked: { words: "Nothing was asked", tone: "neutral", icon: MessageCircleCheck },
};

const LIKELY: Status = { words: "Likely answer: check it", tone: "caution", icon: CircleHelp };
const NOTHING_FOUND: Status = { ...BY_VERDICT.REFUSED, words: "Nothing found" };

/** What an operator reads at a glance. Each status has its own words and icon, so colour is never the only sign. */
export function statusOf({ verdict, reason, confidence }: Judged): Status {
  const particular = reason && BY_REASON[reason];
  if (particular) return particular;
  if (verdict !== "REFUSED" || !confidence) return BY_VERDICT[verdict];
  return confidence.label === "medium" ? LIKELY : NOTHING_FOUND;
}

/** A message that asks nothing still has a part, which stands for no request. */
export function requestsOf({ parts }: Schemas["Meta"]): Schemas["Part"][] {
  return parts.filter(({ reason }) => reason !== "nothing_asked");
}

/** The request that an operator who works by hand most likely means: the first that is not answered. */
export function openRequestOf({ parts }: Schemas["Meta"]): string {
  return (parts.find(({ verdict }) => verdict !== "ANSWERED") ?? parts[0])?.question ?? "";
}

export function StatusBadge({ of }: { of: Judged }) {
  const { words, tone, icon } = statusOf(of);
  return (
    <Badge tone={tone} icon={icon}>
      {words}
    </Badge>
  );
}
