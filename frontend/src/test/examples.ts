import type { Schemas } from "@/api/client";

export const TEMPLATE: Schemas["Template-Output"] = {
  greeting: "Hello,",
  topic: "You asked: “{request}”",
  link: "More on this: {link}",
  handed_off: "A colleague will answer “{request}”.",
  closing: "Kind regards",
};

export const QUESTION = "How long does a refund take?";
export const QUOTE = "A refund takes 5 days.";
export const DRAFT = `Hello,\n\n${QUOTE}\n\nKind regards`;

const PLACE = {
  chunk_id: "k1",
  document_id: "d1",
  filename: "refunds.md",
  title: "Refunds",
  heading: "Refunds > Timing",
  url: null,
  internal: false,
  updated_at: "2025-03-01T10:00:00Z",
  columns: "",
  line: 3,
  page: null,
  scanned: false,
};

export const PASSAGE: Schemas["Passage"] = {
  ...PLACE,
  text: `Good news 🎉🎉! ${QUOTE} We e-mail you.\n\nAnother paragraph.`,
  start: 100,
  end: 171,
  vector_score: 0.8,
  bm25_score: 0.6,
  combined_score: 0.71,
  rerank_score: null,
  final_rank: 1,
};

export const CITATION: Schemas["Citation"] = { ...PLACE, number: 1, quote: QUOTE, start: 114, end: 136 };

export function part(changes: Partial<Schemas["Part"]> = {}): Schemas["Part"] {
  return { ...decision().parts[0]!, ...changes };
}

export const refused = (question: string, changes: Partial<Schemas["Part"]> = {}) =>
  part({ question, verdict: "REFUSED", reason: "no_match", citations: [], ...changes });

export function decision(changes: Partial<Schemas["Meta"]> = {}): Schemas["Meta"] {
  const outcome = {
    verdict: "ANSWERED",
    reason: "grounded",
    because: "The documents answer it.",
    confidence: { label: "high", score: 0.9, explanation: "A strong match.", calibrated: true },
    question: QUESTION,
  } as const;
  return {
    ...outcome,
    masked_question: null,
    sentences: [{ start: 0, end: QUESTION.length, role: "request" }],
    citations: [CITATION],
    closest: [],
    conflict: [],
    retrieved: [PASSAGE],
    checked: [],
    parts: [
      {
        ...outcome,
        context: "",
        leans: false,
        citations: [1],
        missing_terms: [],
        leads: [],
        likely: [],
        confirmed_by: null,
      },
    ],
    escalation_recommended: false,
    handoff: null,
    provenance: {
      kb_sha256: "",
      question_sha256: "",
      confirmations_sha256: null,
      earlier_sha256: null,
      corrections_sha256: null,
      audience: "team",
      models: {},
      thresholds: {},
      signals: [],
    },
    proposals: [],
    draft: DRAFT,
    draft_parts: [],
    draft_id: "t1",
    turn_id: "t1",
    audit_id: "1",
    ...changes,
  };
}

export function answer(changes: Partial<Schemas["Answer"]> = {}): Schemas["Answer"] {
  return { ...decision(), answer: `${QUOTE} [1]`, wording: { by: "model", notice: null, dropped: [] }, ...changes };
}

export const PROPOSAL: Schemas["Proposal"] = {
  id: "p1",
  tool_name: "look_up_order",
  arguments: { order_id: "88213" },
  reason: "The message names an order.",
  status: "pending",
  created_at: "2025-03-01T10:00:00Z",
  expires_at: "2025-03-01T10:15:00Z",
  request: null,
  conversation_id: "c1",
  decided_by: null,
  result: null,
  reply: null,
  values: {},
};

export const COUNTS: Schemas["Counts"] = { has_tickets: false, preparing: 0, lanes: {}, handoffs: 0, approvals: 0 };

export function draftPart(changes: Partial<Schemas["DraftPart"]>): Schemas["DraftPart"] {
  const bare = { request: null, other_requests: [], sources: [], proposal_id: null, touched: false };
  return { kind: "answer", text: QUOTE, ...bare, ...changes };
}

export function draft(changes: Partial<Schemas["Draft"]> = {}): Schemas["Draft"] {
  return { id: "t1", version: 1, parts: [], edited: false, left_out: [], text: DRAFT, ...changes };
}

export const HANDOFF: Schemas["Handoff"] = {
  id: "t1",
  conversation_id: "c1",
  title: QUESTION,
  note: "Ask finance.",
  status: "open",
  handed_off_by: "ada",
  created_at: "2025-03-01T10:00:00Z",
  assignee: "bo",
  announced: true,
  done_by: null,
  done_at: null,
};

/** The conversation c1, with one stored turn. */
export function transcript(given: Partial<Schemas["Answer"]> = {}, turn: Partial<Schemas["AnsweredTurn"]> = {}) {
  const stored = { id: "t1", first_turn_id: "t1", answer: answer(given), handed_off: null, ...turn };
  return { id: "c1", title: QUESTION, started_by: "(local)", turns: [stored] };
}
