"""What a team sends to a running server."""

REFUNDS = "# How long does a refund take?\n\nA refund takes five business days."
COVERED = "How long does a refund take?"


def upload(client, texts):
    return client.post("/api/upload", files=[("file", (name, text.encode())) for name, text in texts.items()])


def ask(client, question=COVERED, **fields):
    return client.post("/api/ask", json={"question": question, "quote_only": True, **fields})


def propose_ticket(client, subject):
    proposal = {"tool_name": "open_ticket", "arguments": {"subject": subject}, "reason": "Unanswered."}
    return client.post("/api/tools/propose", json=proposal)


def approve(client, proposal_id):
    return client.post("/api/tools/execute", json={"proposal_id": proposal_id, "approved": True})


def manual(number, edition, sections=6):
    """A document of several chunks, each of which names its manual and its edition."""
    return "\n\n".join(
        f"# Part {part}\n\nStep {part} of manual M{number}X in edition E{edition}X is to turn valve {part} clockwise."
        for part in range(sections)
    )
