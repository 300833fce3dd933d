"""The names and phrases that recur in stored JSON, which zlib then need not store with each value.

Never change it: what was packed with it can be unpacked only with the very same bytes. Names that it lacks merely take
more room. A value's header holds its primer's checksum, so a later release can add a second one.
"""

PRIMER = (
    b'{"proposal_id": "", "tool_name": "", "arguments": {}, "status": "pending", "created_at": "", "expires_at": "", '
    b'"request": null, "result": null, "conversation_id": "", "decided_by": null, "source": {"kind": "folder", '
    b'"location": "", "base_url": null, "ignore": []}, "counts": {"added": 1}, "files": [{"status": "added", '
    b'"chunks": 1, "message": null}]} '
    b"Nothing in the documents answers this. No passage on this subject mentions comes closest, but it is not certain "
    b'enough that it answers this. "handoff": "Request: \\nContext: \\nVerified: nothing. \\nSearched: passages, by '
    b"keywords, vectors, rerank, reader. The best one lacks: \\nClosest: \\nNext step: Get the answer from whoever "
    b"owns the subject, reply, and save the reply as an answer. Read the closest passages, as one may answer it in "
    b"other words. If none does, ask the subject's owner.\", "
    b'{"verdict": "REFUSED", "reason": "low_confidence", "because": "\\u201c", "citations": [], "closest": [{'
    b'"reason": "no_match", "label": "medium", "label": "low", "escalation_recommended": true, '
    b"The best passage is a weak match, is a fair match. The reader finds no answer in it. No document mentions: "
    b"The passage lacks: "
    b'"confidence": {"label": "high", "score": 0.9, "explanation": "The best passage is a strong match (meaning 0.6, '
    b'keywords 0.6). The reader finds an answer in it. It holds every key word of the request.", "calibrated": true}, '
    b'"checked": [{"name": "keywords", "ran": true, "looked_in": 1, "hits": 48, "note": null}, {"name": "vectors", '
    b'"ran": true, "looked_in": 1, "hits": 48, "note": null}, {"name": "rerank", "ran": true, "looked_in": 6, '
    b'"hits": 0, "note": null}, {"name": "reader", "ran": true, {"name": "conflicts", "ran": true, "looked_in": 5, '
    b'"hits": 0, "note": null}], "question": "How do I ", "masked_question": null, "sentences": [{"start": 0, '
    b'"end": 1, "role": "request"}, "role": "context"}, "role": "courtesy"}], "parts": [{"question": "", '
    b'"context": "", "leans": false, "verdict": "ANSWERED", "reason": "grounded", "because": "\\u201d answers this.", '
    b'"citations": [1], "missing_terms": [], "leads": [], "likely": [], "confirmed_by": null}], '
    b'"escalation_recommended": false, "handoff": null, "provenance": {"kb_sha256": "", "question_sha256": "", '
    b'"models": {"embedder": "sentence-transformers/all-MiniLM-L6-v2", "reranker": '
    b'"cross-encoder/ms-marco-MiniLM-L6-v2", "reader": "shipped", "message": "shipped"}, "thresholds": {"answer": 0., '
    b'"strict": 0., "balanced": 0., "lenient": 0., "weight.keywords": 0., "weight.lead": 0., "weight.behind": 0., '
    b'"weight.support": 0., "weight.coverage": 0., "weight.widest_gap": -0., "weight.unknown_words": -0., '
    b'"weight.heading": 0., "weight.heading_asked": 0., "weight.missing_code": -0., "weight.length": 0., '
    b'"weight.request_length": 0., "weight.passage_length": 0., "weight.meaning": 0., "weight.rerank": 0., '
    b'"weight.reader": 0., "bias": -0.}, "signals": [{"keywords": 0., "lead": 0.12, "behind": 0.0, "support": 0., '
    b'"coverage": 1.0, "widest_gap": 0.0, "unknown_words": 0.0, "heading": 1.0, "heading_asked": 0.0, '
    b'"missing_code": 0.0, "length": 0., "request_length": 0., "passage_length": 0., "meaning": 0., "rerank": 0., '
    b'"reader": 0.}], "confirmations_sha256": null, "earlier_sha256": null, "corrections_sha256": null, '
    b'"audience": "team"}, "proposals": [], "draft": "Hello,\\n\\nMore on this: https://\\n\\nKind regards", '
    b'"draft_parts": [{"kind": "greeting", "text": "Hello,", "request": null, "other_requests": [], "sources": [], '
    b'"proposal_id": null, "touched": false}, {"kind": "holding", "text": "I am checking with a colleague on what I '
    b'can\\u2019t confirm yet, and will write again when I know.", "request": "", {"kind": "likely", '
    b'{"kind": "answer", "text": "", "other_requests": [], "sources": [{"chunk_id": "", "title": "", '
    b'"url": "https://"}], "proposal_id": null, "touched": false}, {"kind": "closing", "text": "Kind regards", '
    b'"request": null, "other_requests": [], "sources": [], "proposal_id": null, "touched": false}], "draft_id": "", '
    b'"turn_id": "", "audit_id": "", "answer": null, "wording": {"by": "quote", "notice": null, "dropped": []}} '
    b'"number": 1, "heading": "", "columns": "", "quote": "", "closest": [], "conflict": [], "retrieved": [{'
    b'"chunk_id": "", "document_id": "", "filename": ".md", "title": "", "url": "https://", "internal": false, '
    b'"updated_at": "20", "start": 1, "end": 1, "text": "", "heading": " > ", "columns": "", "line": 1, '
    b'"page": null, "scanned": false, "vector_score": 0., "bm25_score": 0., "combined_score": 0., '
    b'"rerank_score": null, "final_rank": 1}, {"chunk_id": "'
)
