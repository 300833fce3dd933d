import {
  AudioLines,
  BookmarkCheck,
  ChartColumn,
  Files,
  FlaskConical,
  Forward,
  Inbox,
  Lightbulb,
  MessagesSquare,
  ScrollText,
  Search,
  Settings,
  ShieldCheck,
  type LucideIcon,
} from "lucide-react";
import type { ComponentType } from "react";
import type { Schemas } from "@/api/client";
import type { Role } from "@/api/session";
import { ApprovalsPage } from "@/features/approvals/ApprovalsPage";
import { AuditPage } from "@/features/audit/AuditPage";
import { ConversationsPage } from "@/features/conversations/ConversationsPage";
import { DocumentsPage } from "@/features/documents/DocumentsPage";
import { HandoffsPage } from "@/features/handoffs/HandoffsPage";
import { InboxPage } from "@/features/inbox/InboxPage";
import { ticketsWaiting } from "@/features/inbox/tickets";
import { SuggestionsPage } from "@/features/suggestions/SuggestionsPage";
import { TrialPage } from "@/features/trial/TrialPage";
import { VoicePage } from "@/features/voice/VoicePage";
import type { Hotkey } from "@/ui/hotkeys";
import { FeedbackPage } from "./FeedbackPage";
import { GapsPage } from "./GapsPage";
import { SearchPage } from "./SearchPage";
import { SettingsPage } from "./SettingsPage";

export interface Destination {
  name: string;
  path: string;
  icon: LucideIcon;
  page: ComponentType;
  /** The least role that may see it. */
  role: Role;
  hotkey?: Hotkey;
  /** How many things wait there. */
  count?: (counts: Schemas["Counts"]) => number;
}

/** The pages in the sidebar, by group. The routes are made from the same list. */
// prettier-ignore
export const DESTINATIONS: Record<string, Destination[]> = {
  Work: [
    { name: "Inbox", path: "/inbox", icon: Inbox, page: InboxPage, role: "operator", hotkey: "Shift+I", count: ticketsWaiting },
    { name: "Conversations", path: "/conversations", icon: MessagesSquare, page: ConversationsPage, role: "viewer", hotkey: "Shift+C" },
    { name: "Hand-offs", path: "/handoffs", icon: Forward, page: HandoffsPage, role: "operator", hotkey: "Shift+H", count: ({ handoffs }) => handoffs },
    { name: "Approvals", path: "/approvals", icon: ShieldCheck, page: ApprovalsPage, role: "operator", hotkey: "Shift+P", count: ({ approvals }) => approvals },
  ],
  Knowledge: [
    { name: "Search", path: "/search", icon: Search, page: SearchPage, role: "viewer", hotkey: "Shift+S" },
    { name: "Documents", path: "/documents", icon: Files, page: DocumentsPage, role: "viewer", hotkey: "Shift+D" },
    { name: "Gaps", path: "/gaps", icon: ChartColumn, page: GapsPage, role: "operator", hotkey: "Shift+G" },
    { name: "Suggestions", path: "/suggestions", icon: Lightbulb, page: SuggestionsPage, role: "operator" },
    { name: "Trial", path: "/trial", icon: FlaskConical, page: TrialPage, role: "operator" },
    { name: "Feedback", path: "/feedback", icon: BookmarkCheck, page: FeedbackPage, role: "operator" },
  ],
  System: [
    { name: "Audit", path: "/audit", icon: ScrollText, page: AuditPage, role: "operator", hotkey: "Shift+A" },
    { name: "Voice", path: "/voice", icon: AudioLines, page: VoicePage, role: "viewer" },
    { name: "Settings", path: "/settings", icon: Settings, page: SettingsPage, role: "viewer" },
  ],
};
