// Made by `npm run generate` from the server's OpenAPI document.

export interface paths {
    "/health": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * Health
         * @description Once there are accounts, only a member of the call's workspace is told the dependencies.
         */
        get: operations["health"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/metrics": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * Get Metrics
         * @description Verdicts, stage times, queue depth and dependencies, for the named workspace or else all of the caller's.
         */
        get: operations["get_metrics"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/search": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /**
         * Search
         * @description Ranked passages, with no verdict.
         */
        post: operations["search"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/ask": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /**
         * Ask
         * @description All three verdicts come as 200.
         */
        post: operations["ask"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/chat": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /**
         * Chat
         * @description Server-sent events: `meta`, then `token`s, then exactly one of `done` (the Answer) or `error`.
         */
        post: operations["chat"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/assignees": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * List Assignees
         * @description Those to whom a ticket or a hand-off can be given.
         */
        get: operations["list_assignees"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/verify": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /**
         * Verify Claim
         * @description Whether the evidence supports the claim, by the check that a model's wording must pass.
         */
        post: operations["verify_claim"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/ingest": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /**
         * Load Samples
         * @description Loads the sample documents.
         */
        post: operations["load_samples"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/upload": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /**
         * Upload Documents
         * @description Replies once the files can be searched. A file replaces the upload of the same name.
         */
        post: operations["upload_documents"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/documents": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** List Documents */
        get: operations["list_documents"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/documents/{document_id}": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** Get Document */
        get: operations["get_document"];
        put?: never;
        post?: never;
        /**
         * Delete Document
         * @description A file that is still in its folder comes back with the next sync.
         */
        delete: operations["delete_document"];
        options?: never;
        head?: never;
        /**
         * Mark Document
         * @description Marks an upload as internal, or lifts the mark. The document gets another id.
         */
        patch: operations["mark_document"];
        trace?: never;
    };
    "/api/documents/{document_id}/reading": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * Get Reading
         * @description What was left out of the document's text, and where its pages begin.
         */
        get: operations["get_reading"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/documents/{document_id}/pages/{number}": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * Get Page
         * @description A page of a PDF or a scan, with the quote from `start` to `end` marked on it.
         */
        get: operations["get_page"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/sources": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** List Sources */
        get: operations["list_sources"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/sources/{source_id}": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        post?: never;
        /**
         * Remove Source
         * @description Removes a source and its documents. The files themselves are not touched.
         */
        delete: operations["remove_source"];
        options?: never;
        head?: never;
        /**
         * Change Source
         * @description Marks a folder or a site as internal, or lifts the mark.
         */
        patch: operations["change_source"];
        trace?: never;
    };
    "/api/sources/{source_id}/sync": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /**
         * Sync Source
         * @description Syncs a folder that `grounded ingest` added.
         */
        post: operations["sync_source"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/jobs": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * List Jobs
         * @description The ingests that are under way, in any process.
         */
        get: operations["list_jobs"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/jobs/{job_id}/cancel": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /**
         * Cancel Job
         * @description The files that are finished stay.
         */
        post: operations["cancel_job"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/tools": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** List Tools */
        get: operations["list_tools"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/tools/propose": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /**
         * Propose Tool
         * @description Stores a proposal. Nothing runs until it is approved.
         */
        post: operations["propose_tool"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/tools/execute": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /**
         * Decide Proposal
         * @description Approves and runs a proposal, or rejects it. One that is decided or has expired gets 409.
         */
        post: operations["decide_proposal"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/tools/proposals": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * List Proposals
         * @description Newest first.
         */
        get: operations["list_proposals"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/tools/proposals/{proposal_id}": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** Get Proposal */
        get: operations["get_proposal"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/tools/proposals/{proposal_id}/renew": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /**
         * Renew Proposal
         * @description Makes an expired proposal pending again. Any other is returned as it is.
         */
        post: operations["renew_proposal"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/tickets": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /**
         * Read Ticket
         * @description The text of an `.eml` file or a screenshot, to be sent as a question or with one. Nothing is stored.
         */
        post: operations["read_ticket"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/conversations": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * List Conversations
         * @description Latest first, without those in which nothing was asked. A viewer sees only their own.
         */
        get: operations["list_conversations"];
        put?: never;
        /**
         * Start Conversation
         * @description Send its id with each question, and a follow-up is read together with the turns before it.
         */
        post: operations["start_conversation"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/conversations/{conversation_id}": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * Get Conversation
         * @description Each turn has its answer as it was given. Only its draft and its proposals are brought up to date.
         */
        get: operations["get_conversation"];
        put?: never;
        post?: never;
        /**
         * Erase Conversation
         * @description Erases its text from every table. For the operator who started it, or an admin.
         */
        delete: operations["erase_conversation"];
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/turns/{turn_id}/reply": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        /**
         * Keep Reply
         * @description Records that the reply was copied. A turn counts once, by its last copy.
         */
        put: operations["keep_reply"];
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/template": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** Get Template */
        get: operations["get_template"];
        /**
         * Set Template
         * @description A field that is left out goes back to its default.
         */
        put: operations["set_template"];
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/passages/{chunk_id}/reply": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * Get Passage Text
         * @description The passage as clean text with its public link, to add to a draft. 409 when its document is internal.
         */
        get: operations["get_passage_text"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/saved-answers/preview": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /**
         * Preview Answer
         * @description What would be saved: no greeting or signature, and personal details masked. Stores nothing.
         */
        post: operations["preview_answer"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/saved-answers": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /**
         * Save Answer
         * @description Makes the answer a document, which can be searched at once. Unless it is `as_shown`, its preview is saved.
         */
        post: operations["save_answer"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/handoffs": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** List Handoffs */
        get: operations["list_handoffs"];
        put?: never;
        /**
         * Hand Off
         * @description A message has one hand-off: handing it off again reopens it.
         */
        post: operations["hand_off"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/handoffs/{handoff_id}": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** Get Handoff */
        get: operations["get_handoff"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        /** Change Handoff */
        patch: operations["change_handoff"];
        trace?: never;
    };
    "/api/confirmations": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** List Confirmations */
        get: operations["list_confirmations"];
        put?: never;
        /**
         * Confirm
         * @description From now on the passage answers this question and close rewordings of it.
         */
        post: operations["confirm"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/confirmations/{confirmation_id}": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        post?: never;
        /** Withdraw Confirmation */
        delete: operations["withdraw_confirmation"];
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/marks": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** List Marks */
        get: operations["list_marks"];
        put?: never;
        /**
         * Mark Wrong
         * @description A mark becomes a case for `grounded eval`. It withdraws any confirmation that gave the wrong answer.
         */
        post: operations["mark_wrong"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/marks/{mark_id}": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        post?: never;
        /** Withdraw Mark */
        delete: operations["withdraw_mark"];
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/gaps": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * Get Gaps
         * @description Refused requests grouped by meaning. Those shown are checked against any documents that changed.
         */
        get: operations["get_gaps"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/activity": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** Get Activity */
        get: operations["get_activity"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/exports/{name}.csv": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * Export Csv
         * @description `cases` holds the marks and confirmations, for `grounded eval`. `days` applies to `gaps` and `activity`.
         */
        get: operations["export_csv"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/drafts/{draft_id}": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * Get Draft
         * @description Text from a document that has since been deleted or made internal is left out, and `left_out` names it.
         */
        get: operations["get_draft"];
        /**
         * Edit Draft
         * @description 409 if `version` is stale.
         */
        put: operations["edit_draft"];
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/drafts/{draft_id}/changes": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /**
         * Change Draft
         * @description Puts in a passage, a likely answer or the model's wording. 409 if `version` is stale.
         */
        post: operations["change_draft"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/inbox": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * List Tickets
         * @description Oldest first, except that replied or closed ones come newest first.
         */
        get: operations["list_tickets"];
        put?: never;
        /**
         * Post Ticket
         * @description Returns once the ticket is stored. It is `preparing` until its draft is ready.
         */
        post: operations["post_ticket"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/counts": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * Get Counts
         * @description How many tickets, hand-offs and approvals wait. The filters apply to the lanes.
         */
        get: operations["get_counts"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/inbox/{ticket_id}": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** Get Ticket */
        get: operations["get_ticket"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        /** Change Ticket */
        patch: operations["change_ticket"];
        trace?: never;
    };
    "/api/inbox/{ticket_id}/draft": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        /**
         * Edit Ticket Draft
         * @description 409 if `version` is stale.
         */
        put: operations["edit_ticket_draft"];
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/inbox/{ticket_id}/send": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /**
         * Send Reply
         * @description Approves the draft as it stood at `version`. 409 if that is stale, or the reply is approved already.
         */
        post: operations["send_reply"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/inbox/{ticket_id}/attachments/{attachment_id}": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * Get Attachment
         * @description Always a download, so that a customer's page or script never runs in the workbench.
         */
        get: operations["get_attachment"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/channels": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * List Channels
         * @description Those of the channels file, each with the outcome of its last poll.
         */
        get: operations["list_channels"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/channels/{name}/test": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /**
         * Check Channel
         * @description Signs in to the channel's services. It sends and changes nothing.
         */
        post: operations["check_channel"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/channels/{name}/import": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /**
         * Import Channel History
         * @description Reads the channel's solved tickets, and a help desk's macros, into suggestions.
         */
        post: operations["import_channel_history"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/suggestions/import": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /**
         * Import History
         * @description Takes solved tickets or macros as CSV, XLSX, JSON or mbox. Their suggestions appear as they are read.
         */
        post: operations["import_history"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/suggestions": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * List Suggestions
         * @description Most frequent first.
         */
        get: operations["list_suggestions"];
        put?: never;
        post?: never;
        /**
         * Clear Suggestions
         * @description Deletes every suggestion and every imported ticket. Saved answers stay.
         */
        delete: operations["clear_suggestions"];
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/suggestions/{suggestion_id}/accept": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /**
         * Accept Suggestion
         * @description Saves the question and the answer exactly as they are, as a public document.
         */
        post: operations["accept_suggestion"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/suggestions/{suggestion_id}/dismiss": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /**
         * Dismiss Suggestion
         * @description The question is not suggested again. It can still be accepted from among the dismissed.
         */
        post: operations["dismiss_suggestion"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/trials": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * List Trials
         * @description The latest hundred.
         */
        get: operations["list_trials"];
        put?: never;
        /**
         * Start Trial
         * @description Takes past tickets as CSV, XLSX, JSON or mbox, and drafts for them in the background. Nothing is sent.
         */
        post: operations["start_trial"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/trials/{trial_id}": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * Get Trial Report
         * @description Its progress, and the figures of the tickets that have been run.
         */
        get: operations["get_trial_report"];
        put?: never;
        post?: never;
        /** Delete Trial */
        delete: operations["delete_trial"];
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/trials/{trial_id}/report.html": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * Get Trial Page
         * @description The report as one page to save. It holds no ticket and no draft.
         */
        get: operations["get_trial_page"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/trials/{trial_id}/tickets": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * List Trial Tickets
         * @description In the random order in which they are to be rated.
         */
        get: operations["list_trial_tickets"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/trials/{trial_id}/tickets/{position}/rating": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        /** Rate Trial Ticket */
        put: operations["rate_trial_ticket"];
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/trials/{trial_id}/cancel": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /**
         * Cancel Trial
         * @description The tickets that have been run stay, and are still a random draw.
         */
        post: operations["cancel_trial"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/trials/{trial_id}/again": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /**
         * Run Trial Again
         * @description A new trial of the same tickets. A draft that has not changed keeps its rating.
         */
        post: operations["run_trial_again"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/threshold": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** Get Threshold */
        get: operations["get_threshold"];
        /**
         * Apply Threshold
         * @description Puts the threshold that the trial's ratings support in force.
         */
        put: operations["apply_threshold"];
        post?: never;
        /**
         * Revert Threshold
         * @description Goes back to the threshold of the settings.
         */
        delete: operations["revert_threshold"];
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/audit": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * List Audit Events
         * @description Newest first. An admin reads every event, and an operator their own.
         */
        get: operations["list_audit_events"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/audit/types": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * List Audit Types
         * @description The types of event that the trail holds.
         */
        get: operations["list_audit_types"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/audit/verify": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * Verify Audit
         * @description Checks the whole chain, and that it still holds `head` if one is given.
         */
        get: operations["verify_audit"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/audit/export": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * Export Audit
         * @description The events that the same filters list, as one JSON object a line, oldest first.
         */
        get: operations["export_audit"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/server/audit": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * List Server Events
         * @description Sign-ins, and changes to accounts and workspaces, newest first. For an admin of the whole server.
         */
        get: operations["list_server_events"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/server/audit/types": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** List Server Event Types */
        get: operations["list_server_event_types"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/server/audit/verify": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** Verify Server Audit */
        get: operations["verify_server_audit"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/server/audit/export": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** Export Server Audit */
        get: operations["export_server_audit"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/session": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * Get Session
         * @description Open to all. The caller's role is that in the call's workspace.
         */
        get: operations["get_session"];
        put?: never;
        /**
         * Sign In
         * @description Sets the session's cookie. Wrong passwords are slowed, with a 429.
         */
        post: operations["sign_in"];
        /** Sign Out */
        delete: operations["sign_out"];
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/session/password": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        /**
         * Change Own Password
         * @description Ends the caller's other sessions.
         */
        put: operations["change_own_password"];
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/accounts": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * List Accounts
         * @description An admin of the whole server sees every account, and any other admin the members of the call's workspace.
         */
        get: operations["list_accounts"];
        put?: never;
        /**
         * Add Account
         * @description The first must be an admin of the whole server. From then on everybody signs in.
         */
        post: operations["add_account"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/accounts/{name}": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        post?: never;
        /**
         * Remove Account
         * @description Its sessions and tokens go with it. An admin of one workspace removes it from that one alone.
         */
        delete: operations["remove_account"];
        options?: never;
        head?: never;
        /** Change Account */
        patch: operations["change_account"];
        trace?: never;
    };
    "/api/tokens": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * List Tokens
         * @description An admin of the whole server sees every token, and anyone else their own.
         */
        get: operations["list_tokens"];
        put?: never;
        /**
         * Issue Token
         * @description A token for the caller's own account. Its `secret` is not shown again.
         */
        post: operations["issue_token"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/tokens/{token_id}": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        post?: never;
        /** Revoke Token */
        delete: operations["revoke_token"];
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/workspaces": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * List Workspaces
         * @description Those in which the caller has a role.
         */
        get: operations["list_workspaces"];
        put?: never;
        /**
         * Add Workspace
         * @description For an admin of the whole server.
         */
        post: operations["add_workspace"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api/workspaces/{workspace_id}": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        post?: never;
        /**
         * Remove Workspace
         * @description Deletes everything in it, for good. For an admin of the whole server.
         */
        delete: operations["remove_workspace"];
        options?: never;
        head?: never;
        /**
         * Rename Workspace
         * @description For an admin of the whole server.
         */
        patch: operations["rename_workspace"];
        trace?: never;
    };
}
export type webhooks = Record<string, never>;
export interface components {
    schemas: {
        /**
         * Acceptance
         * @description What is left out is saved as the suggestion has it.
         */
        Acceptance: {
            /** Question */
            question?: string | null;
            /** Answer */
            answer?: string | null;
        };
        /** Account */
        Account: {
            /** Name */
            name: string;
            /**
             * Roles
             * @description By workspace. The key `*` stands for the whole server.
             */
            roles: {
                [key: string]: components["schemas"]["Role"];
            };
            /**
             * Created At
             * Format: date-time
             */
            created_at: string;
            /**
             * Issuer
             * @description The identity provider that signs it in, and whose groups decide its roles.
             */
            issuer: string | null;
            /** @description Its role on the whole server, or else its highest. */
            readonly role: components["schemas"]["Role"];
        };
        /** AccountChangeBody */
        AccountChangeBody: {
            /** @description Its role on the whole server if it has one, and else that in the call's workspace. */
            role?: components["schemas"]["Role"] | null;
            /**
             * Roles
             * @description Replaces all of its roles. For an admin of the whole server.
             */
            roles?: {
                [key: string]: components["schemas"]["Role"];
            } | null;
            /**
             * Password
             * @description Setting it signs the account out everywhere.
             */
            password?: string | null;
        };
        /** AccountList */
        AccountList: {
            /** Items */
            items: components["schemas"]["Account"][];
        };
        /** Activity */
        Activity: {
            /**
             * Days
             * @description Every day of the period, oldest first.
             */
            days: components["schemas"]["Day"][];
        };
        /** AddText */
        AddText: {
            /**
             * @description discriminator enum property added by openapi-typescript
             * @enum {string}
             */
            action: "add_text";
            /** Text */
            text: string;
        };
        /** Answer */
        Answer: {
            verdict: components["schemas"]["Verdict"];
            reason: components["schemas"]["Reason"];
            /** Because */
            because: string;
            /**
             * Citations
             * @default []
             */
            citations: components["schemas"]["Citation"][];
            /**
             * Closest
             * @description Leads for a person, from different documents, when something is refused.
             * @default []
             */
            closest: components["schemas"]["Passage"][];
            /**
             * Conflict
             * @description The quotes that disagree, when the reason is `conflicting_sources`.
             * @default []
             */
            conflict: components["schemas"]["Citation"][];
            /**
             * Retrieved
             * @default []
             */
            retrieved: components["schemas"]["Passage"][];
            confidence: components["schemas"]["Confidence"];
            /**
             * Checked
             * @default []
             */
            checked: components["schemas"]["Check"][];
            /** Question */
            question: string;
            /**
             * Masked Question
             * @description The message with its secrets masked, when it has any.
             */
            masked_question: string | null;
            /**
             * Sentences
             * @description What became of each sentence of the masked message.
             * @default []
             */
            sentences: components["schemas"]["Sentence"][];
            /** Parts */
            parts: components["schemas"]["Part"][];
            /** Escalation Recommended */
            escalation_recommended: boolean;
            /**
             * Handoff
             * @description A note for the next person, when something is not answered.
             */
            handoff: string | null;
            provenance: components["schemas"]["Provenance"];
            /** Proposals */
            proposals: components["schemas"]["Proposal"][];
            /**
             * Draft
             * @description A reply to the customer, without labels or internal documents.
             */
            draft: string;
            /**
             * Draft Parts
             * @description The same draft in parts, each with its request.
             * @default []
             */
            draft_parts: components["schemas"]["DraftPart"][];
            /**
             * Draft Id
             * @description Names the draft that operators edit on the server; null outside a conversation.
             */
            draft_id: string | null;
            /**
             * Turn Id
             * @description Names this question when it is handed off, confirmed or marked; null when it could not be kept.
             */
            turn_id: string | null;
            /** Audit Id */
            audit_id: string | null;
            /**
             * Answer
             * @description Text with [n] labels; null when no part is answered.
             */
            answer: string | null;
            wording: components["schemas"]["Wording"];
        };
        /** AnsweredTurn */
        AnsweredTurn: {
            /** Id */
            id: string;
            /** Conversation Id */
            conversation_id: string | null;
            /** Requests */
            requests: components["schemas"]["Request"][];
            /** Unanswered */
            unanswered: string[];
            verdict: components["schemas"]["Verdict"];
            reason: components["schemas"]["Reason"];
            confidence: components["schemas"]["Confidence"];
            /** Handoff */
            handoff: string | null;
            /** Asked By */
            asked_by: string;
            /**
             * Created At
             * Format: date-time
             */
            created_at: string;
            /**
             * First Turn Id
             * @description Its own id, or that of the turn whose message it asks again with corrected requests.
             */
            first_turn_id: string;
            /** Draft Id */
            draft_id: string | null;
            answer: components["schemas"]["Answer"];
            /**
             * Reply
             * @description What the operator last copied.
             */
            reply: string | null;
            /**
             * Handoff Status
             * @description Null unless it was handed off.
             */
            handoff_status: ("open" | "done") | null;
            handed_off: components["schemas"]["Handoff"] | null;
        };
        /** AppliedThreshold */
        AppliedThreshold: {
            /**
             * Strictness
             * @enum {string}
             */
            strictness: "strict" | "balanced" | "lenient";
            /** Value */
            value: number;
            /**
             * Weights Id
             * @description It holds only for the gate that the trial ran with.
             */
            weights_id: string;
            /** Trial Id */
            trial_id: string;
            /** Applied By */
            applied_by: string;
            /**
             * Applied At
             * Format: date-time
             */
            applied_at: string;
        };
        /** Approval */
        Approval: {
            /**
             * Version
             * @description The version that you last read.
             */
            version: number;
        };
        /** AskBody */
        AskBody: {
            /** Question */
            question: string;
            /**
             * Requests
             * @description What the message asks, when the operator has corrected it.
             * @default []
             */
            requests?: string[];
            /** Conversation Id */
            conversation_id?: string | null;
            /** Rerank */
            rerank?: boolean | null;
            /** Strictness */
            strictness?: ("strict" | "balanced" | "lenient") | null;
            /**
             * Quote Only
             * @description Skips Ollama.
             * @default false
             */
            quote_only?: boolean;
        };
        /** Attachment */
        Attachment: {
            /** Id */
            id: string;
            /** Filename */
            filename: string;
            /** Size */
            size: number;
        };
        /**
         * Audience
         * @description Decides which documents a search may see.
         * @enum {string}
         */
        Audience: "team" | "customers";
        /** AuditEvent */
        AuditEvent: {
            /** Id */
            id: string;
            /** Type */
            type: string;
            /**
             * Timestamp
             * Format: date-time
             */
            timestamp: string;
            /** Actor */
            actor: string;
            /** Conversation Id */
            conversation_id: string | null;
            /** Details */
            details: {
                [key: string]: unknown;
            };
            /**
             * Erased
             * @description The details were erased with their conversation, or by retention.
             */
            erased: boolean;
            /** Hash */
            hash: string;
        };
        /** AuditTypes */
        AuditTypes: {
            /** Items */
            items: string[];
        };
        /** Body_import_history */
        Body_import_history: {
            /** File */
            file: string[];
        };
        /** Body_read_ticket */
        Body_read_ticket: {
            /**
             * File
             * Format: binary
             */
            file: string;
        };
        /** Body_start_trial */
        Body_start_trial: {
            /** File */
            file: string[];
        };
        /** Body_upload_documents */
        Body_upload_documents: {
            /** File */
            file: string[];
        };
        /** BrokenRow */
        BrokenRow: {
            /**
             * Place
             * @description Such as "Line 12" or "Mail 3".
             */
            place: string;
            /** Cause */
            cause: string;
        };
        /**
         * Caller
         * @description Someone inside one workspace, with the role that they have there.
         */
        Caller: {
            /** Name */
            name: string;
            role: components["schemas"]["Role"];
        };
        /** ChainReport */
        ChainReport: {
            /** Intact */
            intact: boolean;
            /**
             * Events
             * @description How many events were found sound.
             */
            events: number;
            /**
             * Head
             * @description The hash of the last of them. Kept elsewhere, it shows later that the end was not cut off.
             */
            head: string;
            /** Fault */
            fault: string | null;
        };
        /** ChangeBody */
        ChangeBody: {
            /** Change */
            change: components["schemas"]["UsePassage"] | components["schemas"]["UseLikely"] | components["schemas"]["UseWording"] | components["schemas"]["AddText"] | components["schemas"]["Settle"];
            /**
             * Version
             * @description The version that you last read.
             */
            version: number;
        };
        /** ChannelState */
        ChannelState: {
            /** Name */
            name: string;
            /** Kind */
            kind: string;
            /** Polled At */
            polled_at: string | null;
            /** Problem */
            problem: string | null;
        };
        /**
         * Check
         * @description One step of a search, so that "nothing found" can be told from "did not look".
         */
        Check: {
            /** Name */
            name: string;
            /** Ran */
            ran: boolean;
            /** Looked In */
            looked_in: number;
            /** Hits */
            hits: number;
            /**
             * Note
             * @description Why it did not run.
             */
            note: string | null;
        };
        /**
         * Citation
         * @description `quote` is exactly `document.text[start:end]`, counted in Unicode code points.
         */
        Citation: {
            /** Chunk Id */
            chunk_id: string;
            /** Document Id */
            document_id: string;
            /** Filename */
            filename: string;
            /** Title */
            title: string;
            /** Url */
            url: string | null;
            /**
             * Internal
             * @default false
             */
            internal: boolean;
            /**
             * Updated At
             * Format: date-time
             */
            updated_at: string;
            /**
             * Number
             * @description The label in the answer's text, given once the parts of a message are put together.
             * @default 0
             */
            number: number;
            /** Heading */
            heading: string;
            /**
             * Columns
             * @default
             */
            columns: string;
            /** Quote */
            quote: string;
            /** Start */
            start: number;
            /** End */
            end: number;
            /** Line */
            line: number;
            /** Page */
            page: number | null;
            /**
             * Scanned
             * @description Whether the quote was read from a picture, by OCR.
             * @default false
             */
            scanned: boolean;
        };
        /** Confidence */
        Confidence: {
            /**
             * Label
             * @description `high` when answered; `medium` for a refusal whose first lead is likely to hold the answer.
             * @enum {string}
             */
            label: "high" | "medium" | "low" | "none";
            /** Score */
            score: number;
            /** Explanation */
            explanation: string;
            /**
             * Calibrated
             * @default true
             */
            calibrated: boolean;
        };
        /** Confirmation */
        Confirmation: {
            /** Id */
            id: string;
            /** Question */
            question: string;
            /** Chunk Id */
            chunk_id: string;
            /** Document Id */
            document_id: string;
            /** Filename */
            filename: string;
            /**
             * Passage
             * @description The text as it stood when it was confirmed.
             */
            passage: string;
            /**
             * Lapsed
             * @description The passage has since been changed or deleted, so the confirmation answers nothing.
             * @default false
             */
            lapsed: boolean;
            /** Confirmed By */
            confirmed_by: string;
            /** Conversation Id */
            conversation_id: string | null;
            /**
             * Created At
             * Format: date-time
             */
            created_at: string;
        };
        /** Contradiction */
        Contradiction: {
            /**
             * Said
             * @description A sentence of the answer.
             */
            said: string;
            documented: components["schemas"]["Citation"];
        };
        /** Conversation */
        Conversation: {
            /** Id */
            id: string;
            /**
             * Title
             * @description The first request; empty until something is asked.
             */
            title: string;
            /** @description That of the latest turn, as are the reason and the confidence. */
            verdict: components["schemas"]["Verdict"] | null;
            reason: components["schemas"]["Reason"] | null;
            confidence: components["schemas"]["Confidence"] | null;
            /** Started By */
            started_by: string;
            /**
             * Updated At
             * Format: date-time
             */
            updated_at: string;
        };
        /** CopiedReply */
        CopiedReply: {
            /** Text */
            text: string;
            /**
             * Edited
             * @description Whether the operator changed the draft.
             */
            edited: boolean;
        };
        /**
         * Counts
         * @description Tickets are counted up to 100 each.
         */
        Counts: {
            /** Has Tickets */
            has_tickets: boolean;
            /** Preparing */
            preparing: number;
            /** Lanes */
            lanes: {
                [key: string]: number;
            };
            /** Handoffs */
            handoffs: number;
            /** Approvals */
            approvals: number;
        };
        /**
         * Credential
         * @description A session, an API token or a sign-in link. Its secret is shown once, and only a hash of it is stored.
         */
        Credential: {
            /** Id */
            id: string;
            /**
             * Kind
             * @enum {string}
             */
            kind: "session" | "token" | "link";
            /** Account */
            account: string;
            /** Label */
            label: string;
            /**
             * Created At
             * Format: date-time
             */
            created_at: string;
            /** Expires At */
            expires_at: string | null;
            /**
             * Workspace
             * @description The only workspace that it is good for.
             */
            workspace: string | null;
        };
        /**
         * Day
         * @description The questions of one day in UTC, by verdict and by what became of the draft.
         */
        Day: {
            /**
             * Day
             * Format: date
             */
            day: string;
            /**
             * Answered
             * @default 0
             */
            answered: number;
            /**
             * Refused
             * @default 0
             */
            refused: number;
            /**
             * Cannot Conclude
             * @default 0
             */
            cannot_conclude: number;
            /**
             * Copied Unchanged
             * @default 0
             */
            copied_unchanged: number;
            /**
             * Copied Edited
             * @default 0
             */
            copied_edited: number;
        };
        /** Dependency */
        Dependency: {
            /**
             * Status
             * @enum {string}
             */
            status: "ok" | "loading" | "off" | "down";
            /**
             * Detail
             * @description What is in use or, when it is down, the cause and how to mend it.
             * @default
             */
            detail: string;
        };
        /** Document */
        Document: {
            /** Id */
            id: string;
            /** Source Id */
            source_id: string;
            /** Filename */
            filename: string;
            /** Title */
            title: string;
            /**
             * Status
             * @enum {string}
             */
            status: "ready" | "loading" | "failed";
            /**
             * Message
             * @description Why it failed. On a ready document: what was left unread, or why a newer version was not taken.
             */
            message: string | null;
            /** Chunks */
            chunks: number;
            /** Sha256 */
            sha256: string;
            /** Url */
            url: string | null;
            /**
             * Internal
             * @default false
             */
            internal: boolean;
            /**
             * Updated At
             * Format: date-time
             */
            updated_at: string;
        };
        /** DocumentPage */
        DocumentPage: {
            /** Items */
            items: components["schemas"]["Document"][];
            /** Next Cursor */
            next_cursor: string | null;
            /** Total */
            total: number;
        };
        /** DocumentWithText */
        DocumentWithText: {
            /** Id */
            id: string;
            /** Source Id */
            source_id: string;
            /** Filename */
            filename: string;
            /** Title */
            title: string;
            /**
             * Status
             * @enum {string}
             */
            status: "ready" | "loading" | "failed";
            /**
             * Message
             * @description Why it failed. On a ready document: what was left unread, or why a newer version was not taken.
             */
            message: string | null;
            /** Chunks */
            chunks: number;
            /** Sha256 */
            sha256: string;
            /** Url */
            url: string | null;
            /**
             * Internal
             * @default false
             */
            internal: boolean;
            /**
             * Updated At
             * Format: date-time
             */
            updated_at: string;
            /** Text */
            text: string;
        };
        /** Draft */
        Draft: {
            /** Id */
            id: string;
            /**
             * Version
             * @description That of its conversation. A change must name it, so that two operators never overwrite each other.
             */
            version: number;
            /** Parts */
            parts: components["schemas"]["DraftPart"][];
            /** Edited */
            edited: boolean;
            /**
             * Left Out
             * @description The titles of documents whose text was taken out, since it has become internal or is no longer there.
             */
            left_out: string[];
            /** Text */
            readonly text: string;
        };
        /** DraftEdit */
        DraftEdit: {
            /** Text */
            text: string;
            /**
             * Version
             * @description The version that you last read.
             */
            version: number;
        };
        /**
         * DraftPart
         * @description One or more paragraphs of a draft. The draft's text is its parts with a blank line between them.
         */
        DraftPart: {
            /**
             * Kind
             * @description A `likely` answer is not confirmed, and keeps the draft from being sent until an operator accepts it.
             * @enum {string}
             */
            kind: "greeting" | "answer" | "likely" | "holding" | "tool" | "own" | "closing";
            /** Text */
            text: string;
            /** Request */
            request: string | null;
            /**
             * Other Requests
             * @description Further requests that the same text answers or holds.
             * @default []
             */
            other_requests: string[];
            /**
             * Sources
             * @default []
             */
            sources: components["schemas"]["DraftSource"][];
            /**
             * Proposal Id
             * @description The run of a tool that filled this line.
             */
            proposal_id: string | null;
            /**
             * Touched
             * @description An operator has written in it, or accepted it.
             * @default false
             */
            touched: boolean;
        };
        /** DraftSource */
        DraftSource: {
            /** Chunk Id */
            chunk_id: string;
            /** Title */
            title: string;
            /** Url */
            url: string | null;
        };
        /** DroppedSentence */
        DroppedSentence: {
            /** Text */
            text: string;
            /** Reason */
            reason: string;
        };
        /** ErrorReply */
        ErrorReply: {
            error: components["schemas"]["Problem"];
        };
        /**
         * Estimate
         * @description With Wilson's 95% interval.
         */
        Estimate: {
            /** Count */
            count: number;
            /** Total */
            total: number;
            /** Low */
            readonly low: number;
            /** High */
            readonly high: number;
        };
        /**
         * ExecuteRequest
         * @description It carries no arguments: what runs is what was stored.
         */
        ExecuteRequest: {
            /** Proposal Id */
            proposal_id: string;
            /** Approved */
            approved: boolean;
        };
        /** Execution */
        Execution: {
            proposal: components["schemas"]["Proposal"];
            /** Approved */
            approved: boolean;
            /**
             * Result
             * @description Null when the proposal was rejected.
             */
            result: {
                [key: string]: components["schemas"]["JsonValue"];
            } | null;
        };
        /** ExportSummary */
        ExportSummary: {
            /** Name */
            name: string;
            /** Broken */
            broken: components["schemas"]["BrokenRow"][];
            /**
             * Problem
             * @description Why nothing could be taken from it.
             */
            problem: string | null;
            /**
             * Columns
             * @description A sheet's columns, to choose among.
             */
            columns: string[];
        };
        /** FileReport */
        FileReport: {
            /** Filename */
            filename: string;
            /** Document Id */
            document_id: string | null;
            /**
             * Status
             * @enum {string}
             */
            status: "added" | "updated" | "unchanged" | "duplicate" | "removed" | "skipped" | "failed";
            /**
             * Chunks
             * @default 0
             */
            chunks: number;
            /** Message */
            message: string | null;
            /**
             * Namesakes
             * @default []
             */
            namesakes: components["schemas"]["Namesake"][];
            /**
             * Public Copies
             * @description Where the same content is both internal and public, the ids of the public documents.
             * @default []
             */
            public_copies: string[];
        };
        /** Gain */
        Gain: {
            /**
             * Action
             * @enum {string}
             */
            action: "write" | "improve" | "correct";
            /**
             * Title
             * @description Of the article, or the question that none answers.
             */
            title: string;
            /** Tickets */
            tickets: number;
        };
        /**
         * Gap
         * @description Refused requests that ask the same. The diagnosis is that of the latest one that is still open.
         */
        Gap: {
            /**
             * Kind
             * @enum {string}
             */
            kind: "not_recognised" | "not_written" | "conflict";
            /** @description The article that seems to hold the answer, when it was not recognised. */
            lead: components["schemas"]["Origin"] | null;
            /**
             * Conflict
             * @default []
             */
            conflict: components["schemas"]["Citation"][];
            /** @description The document that answers the request now. */
            closed_by: components["schemas"]["Origin"] | null;
            /** Id */
            id: string;
            /** Request */
            request: string;
            /** Other Wordings */
            other_wordings: string[];
            /** Count */
            count: number;
            /**
             * Answered
             * @description How many of them the documents answer now. The gap is closed only when they answer all.
             */
            answered: number;
            /**
             * Status
             * @enum {string}
             */
            status: "open" | "closed";
            /**
             * First Asked At
             * Format: date-time
             */
            first_asked_at: string;
            /**
             * Last Asked At
             * Format: date-time
             */
            last_asked_at: string;
        };
        /** GapReport */
        GapReport: {
            /**
             * Items
             * @description Most frequent first.
             */
            items: components["schemas"]["Gap"][];
            /**
             * Total
             * @description All gaps of the period, of which `items` are the first.
             */
            total: number;
            /**
             * Pending
             * @description Requests still to be grouped or checked against changed documents. Ask again while it is above zero.
             */
            pending: number;
        };
        /**
         * GateSetting
         * @description What a draft was decided with.
         */
        GateSetting: {
            /** Weights Id */
            weights_id: string;
            /** Threshold */
            threshold: number;
            /** Thresholds */
            thresholds: {
                [key: string]: number;
            };
        };
        /** Handoff */
        Handoff: {
            /**
             * Id
             * @description That of its turn, or of the first if the requests were corrected.
             */
            id: string;
            /** Conversation Id */
            conversation_id: string | null;
            /** Title */
            title: string;
            /** Note */
            note: string;
            /**
             * Status
             * @enum {string}
             */
            status: "open" | "done";
            /** Handed Off By */
            handed_off_by: string;
            /**
             * Created At
             * Format: date-time
             */
            created_at: string;
            /** Assignee */
            assignee: string | null;
            /**
             * Announced
             * @description Whether the team has been notified of it, where that is set up.
             * @default false
             */
            announced: boolean;
            /** Done By */
            done_by: string | null;
            /** Done At */
            done_at: string | null;
        };
        /**
         * HandoffChange
         * @description A field that is left out stays as it is.
         */
        HandoffChange: {
            /** Status */
            status?: ("open" | "done") | null;
            /** Assignee */
            assignee?: string | null;
        };
        /** Health */
        Health: {
            /**
             * Status
             * @enum {string}
             */
            status: "ok" | "degraded";
            /** Dependencies */
            dependencies: {
                [key: string]: components["schemas"]["Dependency"];
            };
        };
        /** ImportReport */
        ImportReport: {
            /** Files */
            files: components["schemas"]["ImportedFile"][];
        };
        /** ImportedFile */
        ImportedFile: {
            /** Name */
            name: string;
            /** Broken */
            broken: components["schemas"]["BrokenRow"][];
            /**
             * Problem
             * @description Why nothing could be taken from it.
             */
            problem: string | null;
            /**
             * Columns
             * @description A sheet's columns, to choose among.
             */
            columns: string[];
            /** Tickets */
            tickets: number;
            /** Macros */
            macros: number;
            /**
             * Known
             * @description Imported before, and so not counted again.
             */
            known: number;
            /**
             * Unanswered
             * @description Passed over, as not solved or without a reply.
             */
            unanswered: number;
        };
        /** IngestReport */
        IngestReport: {
            /** Files */
            files: components["schemas"]["FileReport"][];
        };
        /** IssuedCredential */
        IssuedCredential: {
            /** Id */
            id: string;
            /**
             * Kind
             * @enum {string}
             */
            kind: "session" | "token" | "link";
            /** Account */
            account: string;
            /** Label */
            label: string;
            /**
             * Created At
             * Format: date-time
             */
            created_at: string;
            /** Expires At */
            expires_at: string | null;
            /**
             * Workspace
             * @description The only workspace that it is good for.
             */
            workspace: string | null;
            /** Secret */
            secret: string;
        };
        /** Job */
        Job: {
            /** Id */
            id: string;
            /**
             * Source Id
             * @description Null while all sources are reindexed.
             */
            source_id: string | null;
            /** Label */
            label: string;
            /** Started By */
            started_by: string;
            /**
             * Started At
             * Format: date-time
             */
            started_at: string;
            /**
             * Cancelled
             * @default false
             */
            cancelled: boolean;
            /**
             * @default {
             *       "files_done": 0,
             *       "files_total": 0,
             *       "pages_done": 0,
             *       "pages_total": 0,
             *       "chunks_done": 0,
             *       "chunks_total": 0,
             *       "share_done": 0
             *     }
             */
            progress: components["schemas"]["Progress"];
        };
        JsonValue: unknown;
        /** MacroPlaceholder */
        MacroPlaceholder: {
            /** Text */
            text: string;
            /**
             * Becomes
             * @description What stands for it in the reply template. Null when nothing would fill it, so its sentence is taken out.
             */
            becomes: ("{name}" | "greeting" | "closing") | null;
        };
        /** Mark */
        Mark: {
            /** Id */
            id: string;
            /** Turn Id */
            turn_id: string;
            /** Conversation Id */
            conversation_id: string | null;
            /** Question */
            question: string;
            /**
             * Right Filename
             * @description The document that should have answered; null when the request should have been refused.
             */
            right_filename: string | null;
            /** Note */
            note: string;
            /** Marked By */
            marked_by: string;
            /**
             * Created At
             * Format: date-time
             */
            created_at: string;
        };
        /**
         * Meta
         * @description All that is known before the first word.
         */
        Meta: {
            verdict: components["schemas"]["Verdict"];
            reason: components["schemas"]["Reason"];
            /** Because */
            because: string;
            /**
             * Citations
             * @default []
             */
            citations: components["schemas"]["Citation"][];
            /**
             * Closest
             * @description Leads for a person, from different documents, when something is refused.
             * @default []
             */
            closest: components["schemas"]["Passage"][];
            /**
             * Conflict
             * @description The quotes that disagree, when the reason is `conflicting_sources`.
             * @default []
             */
            conflict: components["schemas"]["Citation"][];
            /**
             * Retrieved
             * @default []
             */
            retrieved: components["schemas"]["Passage"][];
            confidence: components["schemas"]["Confidence"];
            /**
             * Checked
             * @default []
             */
            checked: components["schemas"]["Check"][];
            /** Question */
            question: string;
            /**
             * Masked Question
             * @description The message with its secrets masked, when it has any.
             */
            masked_question: string | null;
            /**
             * Sentences
             * @description What became of each sentence of the masked message.
             * @default []
             */
            sentences: components["schemas"]["Sentence"][];
            /** Parts */
            parts: components["schemas"]["Part"][];
            /** Escalation Recommended */
            escalation_recommended: boolean;
            /**
             * Handoff
             * @description A note for the next person, when something is not answered.
             */
            handoff: string | null;
            provenance: components["schemas"]["Provenance"];
            /** Proposals */
            proposals: components["schemas"]["Proposal"][];
            /**
             * Draft
             * @description A reply to the customer, without labels or internal documents.
             */
            draft: string;
            /**
             * Draft Parts
             * @description The same draft in parts, each with its request.
             * @default []
             */
            draft_parts: components["schemas"]["DraftPart"][];
            /**
             * Draft Id
             * @description Names the draft that operators edit on the server; null outside a conversation.
             */
            draft_id: string | null;
            /**
             * Turn Id
             * @description Names this question when it is handed off, confirmed or marked; null when it could not be kept.
             */
            turn_id: string | null;
            /** Audit Id */
            audit_id: string | null;
        };
        /** NamedWorkspace */
        NamedWorkspace: {
            /**
             * Id
             * @description What `X-Workspace` takes.
             */
            id: string;
            /** Name */
            name: string;
        };
        /**
         * Namesake
         * @description An earlier upload that a new one may be meant to replace.
         */
        Namesake: {
            /** Document Id */
            document_id: string;
            /** Filename */
            filename: string;
            /** Internal */
            internal: boolean;
        };
        /** NewAccountBody */
        NewAccountBody: {
            /** Name */
            name: string;
            role: components["schemas"]["Role"];
            /** Password */
            password: string;
            /**
             * Workspaces
             * @description Where the role holds; empty for the whole server. Left out, it holds in the call's workspace, except that an
             *     admin of the whole server who works in `default` gives it on the whole server.
             */
            workspaces?: string[] | null;
        };
        /** NewConfirmation */
        NewConfirmation: {
            /**
             * Question
             * @description One request, such as a part's `question`.
             */
            question: string;
            /** Chunk Id */
            chunk_id: string;
            /**
             * Turn Id
             * @description The turn that asked it. It tells what a follow-up refers to, and ties the confirmation to the conversation.
             */
            turn_id?: string | null;
        };
        /** NewHandoff */
        NewHandoff: {
            /** Turn Id */
            turn_id: string;
            /**
             * Note
             * @description Replaces the note that came with the answer, or that was saved before.
             */
            note?: string | null;
            /**
             * Assignee
             * @description If it is left out, a hand-off that is reopened keeps its assignee.
             */
            assignee?: string | null;
        };
        /** NewMark */
        NewMark: {
            /** Turn Id */
            turn_id: string;
            /**
             * Question
             * @description The `question` of the part that was answered wrongly.
             */
            question: string;
            /**
             * Right Chunk Id
             * @description The passage that should have answered; null when the request should have been refused.
             */
            right_chunk_id?: string | null;
            /**
             * Note
             * @default
             */
            note?: string;
        };
        /** NewRating */
        NewRating: {
            /**
             * Rating
             * @enum {string}
             */
            rating: "send" | "light_edit" | "wrong" | "rightly_handed_off" | "should_have_answered";
        };
        /** NewTicket */
        NewTicket: {
            /**
             * External Id
             * @description The same one gives the same ticket. For a mailbox it is the Message-ID.
             */
            external_id: string;
            /**
             * Sender
             * @description An address, or `Name <address>`.
             */
            sender: string;
            /**
             * Subject
             * @default
             */
            subject?: string;
            /** Body */
            body: string;
            /** Channel */
            channel?: string | null;
            /**
             * In Reply To
             * @description The `external_id` of the sender's earlier message, whose ticket this one joins.
             */
            in_reply_to?: string | null;
        };
        /** NewTokenBody */
        NewTokenBody: {
            /**
             * Label
             * @description What the token is for.
             * @default
             */
            label?: string;
            /**
             * Workspace
             * @description The only workspace that it is good for.
             */
            workspace?: string | null;
            /**
             * Days
             * @description How long it lasts. Left out, it lasts until it is revoked.
             */
            days?: number | null;
        };
        /** NewWorkspaceBody */
        NewWorkspaceBody: {
            /** Id */
            id: string;
            /**
             * Name
             * @description Left out, it is the id.
             * @default
             */
            name?: string;
        };
        /**
         * Omission
         * @description Something in a file that is no evidence, or could not be read.
         */
        Omission: {
            /**
             * Kind
             * @enum {string}
             */
            kind: "hidden" | "struck" | "comment" | "unpublished" | "unclear" | "unknown";
            /** Text */
            text: string;
        };
        /**
         * Origin
         * @description The chunk and the document that some text comes from.
         */
        Origin: {
            /** Chunk Id */
            chunk_id: string;
            /** Document Id */
            document_id: string;
            /** Filename */
            filename: string;
            /** Title */
            title: string;
            /** Url */
            url: string | null;
            /**
             * Internal
             * @default false
             */
            internal: boolean;
            /**
             * Updated At
             * Format: date-time
             */
            updated_at: string;
        };
        /**
         * OutgoingRequest
         * @description An HTTP request exactly as it will be sent, except that a secret stands as `${ITS_NAME}`.
         */
        OutgoingRequest: {
            /** Method */
            method: string;
            /** Url */
            url: string;
            /** Headers */
            headers: {
                [key: string]: string;
            };
            /** Body */
            body: string | null;
            /**
             * Rehearsal
             * @description Approving it records the request and sends nothing.
             * @default false
             */
            rehearsal: boolean;
        };
        /** Page[AuditEvent] */
        Page_AuditEvent_: {
            /** Items */
            items: components["schemas"]["AuditEvent"][];
            /** Next Cursor */
            next_cursor: string | null;
        };
        /** Page[ChannelState] */
        Page_ChannelState_: {
            /** Items */
            items: components["schemas"]["ChannelState"][];
            /** Next Cursor */
            next_cursor: string | null;
        };
        /** Page[Confirmation] */
        Page_Confirmation_: {
            /** Items */
            items: components["schemas"]["Confirmation"][];
            /** Next Cursor */
            next_cursor: string | null;
        };
        /** Page[Conversation] */
        Page_Conversation_: {
            /** Items */
            items: components["schemas"]["Conversation"][];
            /** Next Cursor */
            next_cursor: string | null;
        };
        /** Page[Handoff] */
        Page_Handoff_: {
            /** Items */
            items: components["schemas"]["Handoff"][];
            /** Next Cursor */
            next_cursor: string | null;
        };
        /** Page[Job] */
        Page_Job_: {
            /** Items */
            items: components["schemas"]["Job"][];
            /** Next Cursor */
            next_cursor: string | null;
        };
        /** Page[Mark] */
        Page_Mark_: {
            /** Items */
            items: components["schemas"]["Mark"][];
            /** Next Cursor */
            next_cursor: string | null;
        };
        /** Page[Proposal] */
        Page_Proposal_: {
            /** Items */
            items: components["schemas"]["Proposal"][];
            /** Next Cursor */
            next_cursor: string | null;
        };
        /** Page[SourceSummary] */
        Page_SourceSummary_: {
            /** Items */
            items: components["schemas"]["SourceSummary"][];
            /** Next Cursor */
            next_cursor: string | null;
        };
        /** Page[Ticket] */
        Page_Ticket_: {
            /** Items */
            items: components["schemas"]["Ticket"][];
            /** Next Cursor */
            next_cursor: string | null;
        };
        /** Page[ToolInfo] */
        Page_ToolInfo_: {
            /** Items */
            items: components["schemas"]["ToolInfo"][];
            /** Next Cursor */
            next_cursor: string | null;
        };
        /** Page[TrialTicket] */
        Page_TrialTicket_: {
            /** Items */
            items: components["schemas"]["TrialTicket"][];
            /** Next Cursor */
            next_cursor: string | null;
        };
        /** Page[Trial] */
        Page_Trial_: {
            /** Items */
            items: components["schemas"]["Trial"][];
            /** Next Cursor */
            next_cursor: string | null;
        };
        /** Page[str] */
        Page_str_: {
            /** Items */
            items: string[];
            /** Next Cursor */
            next_cursor: string | null;
        };
        /** Part */
        Part: {
            /** Question */
            question: string;
            /**
             * Context
             * @description What the request was read together with: the subject, the story, a log, earlier turns.
             * @default
             */
            context: string;
            /**
             * Leans
             * @description Whether it cannot be understood without that.
             * @default false
             */
            leans: boolean;
            verdict: components["schemas"]["Verdict"];
            reason: components["schemas"]["Reason"];
            /** Because */
            because: string;
            /** Citations */
            citations: number[];
            confidence: components["schemas"]["Confidence"];
            /**
             * Missing Terms
             * @default []
             */
            missing_terms: string[];
            /**
             * Leads
             * @description The chunk ids of this request's leads, which are among `retrieved`.
             * @default []
             */
            leads: string[];
            /**
             * Likely
             * @description For a refused request whose first lead probably answers, that lead's quotes. An operator may accept them.
             * @default []
             */
            likely: components["schemas"]["Citation"][];
            /** Confirmed By */
            confirmed_by: string | null;
        };
        /** Passage */
        Passage: {
            /** Chunk Id */
            chunk_id: string;
            /** Document Id */
            document_id: string;
            /** Filename */
            filename: string;
            /** Title */
            title: string;
            /** Url */
            url: string | null;
            /**
             * Internal
             * @default false
             */
            internal: boolean;
            /**
             * Updated At
             * Format: date-time
             */
            updated_at: string;
            /** Start */
            start: number;
            /** End */
            end: number;
            /** Text */
            text: string;
            /**
             * Heading
             * @description The title and the headings above the slice, joined by " > ".
             */
            heading: string;
            /**
             * Columns
             * @description The header row of the table, when the slice starts below it.
             * @default
             */
            columns: string;
            /** Line */
            line: number;
            /** Page */
            page: number | null;
            /**
             * Scanned
             * @description Whether the text was read from a picture, by OCR.
             * @default false
             */
            scanned: boolean;
            /**
             * Vector Score
             * @description The cosine similarity, floored at 0.
             */
            vector_score: number;
            /**
             * Bm25 Score
             * @description BM25 over the most that the query could score.
             */
            bm25_score: number;
            /** Combined Score */
            combined_score: number;
            /**
             * Rerank Score
             * @description The cross-encoder's relevance in 0..1; null when the passage was not reranked.
             */
            rerank_score: number | null;
            /** Final Rank */
            final_rank: number;
        };
        /** PassageText */
        PassageText: {
            /** Text */
            text: string;
        };
        /** PasswordBody */
        PasswordBody: {
            /** Current */
            current: string;
            /** New */
            new: string;
        };
        /** Problem */
        Problem: {
            /** Code */
            code: string;
            /** Message */
            message: string;
            /**
             * Fields
             * @description For invalid input: a sentence about each field that is at fault, by its name.
             */
            fields: {
                [key: string]: string;
            };
        };
        /** Progress */
        Progress: {
            /**
             * Files Done
             * @default 0
             */
            files_done: number;
            /**
             * Files Total
             * @default 0
             */
            files_total: number;
            /**
             * Pages Done
             * @default 0
             */
            pages_done: number;
            /**
             * Pages Total
             * @description Of the files opened so far.
             * @default 0
             */
            pages_total: number;
            /**
             * Chunks Done
             * @default 0
             */
            chunks_done: number;
            /**
             * Chunks Total
             * @description Of the files opened so far.
             * @default 0
             */
            chunks_total: number;
            /**
             * Share Done
             * @default 0
             */
            share_done: number;
            /** Seconds Left */
            seconds_left: number | null;
            /** Filename */
            filename: string | null;
        };
        /**
         * Projection
         * @description What another threshold would have given.
         */
        Projection: {
            /** Threshold */
            threshold: number;
            drafted: components["schemas"]["Estimate"];
            rated: components["schemas"]["RatedShares"] | null;
        };
        /** Proposal */
        Proposal: {
            /** Id */
            id: string;
            /** Tool Name */
            tool_name: string;
            /**
             * Arguments
             * @description With secrets masked. The tool runs on exactly these.
             */
            arguments: {
                [key: string]: components["schemas"]["JsonValue"];
            };
            /** Reason */
            reason: string;
            /**
             * Status
             * @description `unknown` when the call was cut off by a crash or a timeout: it may have taken effect, and is never retried.
             * @enum {string}
             */
            status: "pending" | "rejected" | "expired" | "approved" | "stale" | "running" | "executed" | "rehearsed" | "failed" | "unknown";
            /**
             * Created At
             * Format: date-time
             */
            created_at: string;
            /**
             * Expires At
             * Format: date-time
             */
            expires_at: string;
            /** @description What approving will send, for a tool that calls a service. */
            request: components["schemas"]["OutgoingRequest"] | null;
            /** Conversation Id */
            conversation_id: string | null;
            /** Decided By */
            decided_by: string | null;
            /** Result */
            result: {
                [key: string]: components["schemas"]["JsonValue"];
            } | null;
            /**
             * Reply
             * @description The tool's line for the customer, once it has run and every value is there.
             */
            reply: string | null;
            /**
             * Values
             * @description Each value of the result as text, by its path. A browser would round a long number in `result`.
             */
            readonly values: {
                [key: string]: string;
            };
        };
        /** ProposeRequest */
        ProposeRequest: {
            /** Tool Name */
            tool_name: string;
            /** Arguments */
            arguments: {
                [key: string]: components["schemas"]["JsonValue"];
            };
            /** Reason */
            reason: string;
            /**
             * Conversation Id
             * @description Erasing it erases the proposal.
             */
            conversation_id?: string | null;
        };
        /**
         * Provenance
         * @description The inputs of a decision: the same ones give the same verdict.
         */
        Provenance: {
            /** Kb Sha256 */
            kb_sha256: string;
            /** Question Sha256 */
            question_sha256: string;
            /** Models */
            models: {
                [key: string]: string;
            };
            /** Thresholds */
            thresholds: {
                [key: string]: number;
            };
            /**
             * Signals
             * @description One for each part.
             */
            signals: {
                [key: string]: number;
            }[];
            /** Confirmations Sha256 */
            confirmations_sha256: string | null;
            /**
             * Earlier Sha256
             * @description Of what the conversation's earlier turns asked.
             */
            earlier_sha256: string | null;
            /**
             * Corrections Sha256
             * @description Of the requests as the operator corrected them.
             */
            corrections_sha256: string | null;
            audience: components["schemas"]["Audience"] | null;
        };
        /**
         * RatedShares
         * @description They add up to the rated tickets.
         */
        RatedShares: {
            sendable: components["schemas"]["Estimate"];
            wrong: components["schemas"]["Estimate"];
            handed_off: components["schemas"]["Estimate"];
        };
        /**
         * Reason
         * @enum {string}
         */
        Reason: "grounded" | "confirmed" | "no_match" | "low_confidence" | "unknown_identifier" | "partly_covered" | "conflicting_sources" | "destructive_request" | "unsupported_language" | "nothing_asked" | "empty_knowledge_base" | "search_failed";
        /** ReplyPiece */
        ReplyPiece: {
            /** Text */
            text: string;
            /** Removed As */
            removed_as: ("greeting" | "signature" | "quoted" | "courtesy" | "name" | "contact" | "number" | "case" | "placeholder" | "drafted") | null;
        };
        /** ReportSection */
        ReportSection: {
            /** Title */
            title: string;
            /** Text */
            text: string;
            /**
             * Columns
             * @default []
             */
            columns: string[];
            /**
             * Rows
             * @default []
             */
            rows: string[][];
        };
        /**
         * Request
         * @description One need, in all the words that state it.
         */
        Request: {
            /** Text */
            text: string;
            /**
             * Context
             * @description What it is read with: the fixes already tried, the story, a log, an earlier turn.
             * @default
             */
            context: string;
            /**
             * Leans
             * @description Whether it cannot be understood without that.
             * @default false
             */
            leans: boolean;
        };
        /**
         * Role
         * @description In rising order: each may do all that the one before it may.
         * @enum {string}
         */
        Role: "viewer" | "operator" | "admin";
        /** SearchBody */
        SearchBody: {
            /** Query */
            query: string;
            /**
             * Top K
             * @default 8
             */
            top_k?: number;
            /** Rerank */
            rerank?: boolean | null;
        };
        /** SearchResults */
        SearchResults: {
            /** Results */
            results: components["schemas"]["Passage"][];
            /** Checked */
            checked: components["schemas"]["Check"][];
        };
        /**
         * Sentence
         * @description A sentence or a clause of a message. Its offsets count Unicode code points of the masked message.
         */
        Sentence: {
            /** Start */
            start: number;
            /** End */
            end: number;
            role: components["schemas"]["SentenceRole"];
        };
        /**
         * SentenceRole
         * @description Any role but the first two is a reason to leave the sentence out.
         * @enum {string}
         */
        SentenceRole: "request" | "context" | "courtesy" | "settled" | "instruction" | "quoted" | "header" | "agent";
        /** Session */
        Session: {
            /**
             * Accounts Exist
             * @description Whether everybody must sign in.
             */
            accounts_exist: boolean;
            /** @description Null until the sender signs in. With no accounts it is the local user, an admin. */
            caller: components["schemas"]["Caller"] | null;
            /**
             * Since
             * @description When the caller's account was made, which tells it from an earlier one of that name.
             */
            since: string | null;
            /**
             * Server Admin
             * @description Whether the caller is an admin of the whole server.
             */
            server_admin: boolean;
            /** Passwords */
            passwords: boolean;
            /**
             * Single Sign On
             * @description Whether a browser can sign in at `/sign-in/start`.
             */
            single_sign_on: boolean;
        };
        /** Settle */
        Settle: {
            /**
             * @description discriminator enum property added by openapi-typescript
             * @enum {string}
             */
            action: "accept_likely" | "remove_likely" | "start_again";
        };
        /** SignInBody */
        SignInBody: {
            /** Name */
            name: string;
            /** Password */
            password: string;
        };
        /**
         * Source
         * @description Where documents come from. A document is its source and its path there.
         */
        Source: {
            /**
             * Kind
             * @enum {string}
             */
            kind: "uploads" | "samples" | "folder" | "site" | "saved";
            /**
             * Location
             * @default
             */
            location: string;
            /**
             * Internal
             * @default false
             */
            internal: boolean;
            /**
             * Base Url
             * @description Where a folder's articles are published.
             */
            base_url: string | null;
            /**
             * Ignore
             * @description Patterns in the form of `.gitignore`.
             * @default []
             */
            ignore: string[];
            /**
             * Synced At
             * @description When it was last read to the end.
             */
            synced_at: string | null;
            /** Id */
            readonly id: string;
        };
        /** SourceChange */
        SourceChange: {
            /** Internal */
            internal: boolean;
        };
        /** SourceSummary */
        SourceSummary: {
            /**
             * Kind
             * @enum {string}
             */
            kind: "uploads" | "samples" | "folder" | "site" | "saved";
            /**
             * Location
             * @default
             */
            location: string;
            /**
             * Internal
             * @default false
             */
            internal: boolean;
            /**
             * Base Url
             * @description Where a folder's articles are published.
             */
            base_url: string | null;
            /**
             * Ignore
             * @description Patterns in the form of `.gitignore`.
             * @default []
             */
            ignore: string[];
            /**
             * Synced At
             * @description When it was last read to the end.
             */
            synced_at: string | null;
            /** Documents */
            documents: number;
            /**
             * Problems
             * @description How many of its documents could not be read, wholly or in part.
             */
            problems: number;
            /** Id */
            readonly id: string;
        };
        /** StartedTrial */
        StartedTrial: {
            /** @description Null when no file held a ticket. */
            trial: components["schemas"]["Trial"] | null;
            /** Files */
            files: components["schemas"]["ExportSummary"][];
        };
        /** Suggestion */
        Suggestion: {
            answered_by: components["schemas"]["Origin"] | null;
            conflict: components["schemas"]["Contradiction"] | null;
            /**
             * Answer
             * @description What holds for everyone.
             */
            answer: string;
            /**
             * Pieces
             * @description Joined, they are the reply as it was sent.
             */
            pieces: components["schemas"]["ReplyPiece"][];
            /**
             * Placeholders
             * @default []
             */
            placeholders: components["schemas"]["MacroPlaceholder"][];
            /** Question */
            question: string;
            /** Other Wordings */
            other_wordings: string[];
            /**
             * Origin
             * @enum {string}
             */
            origin: "ticket" | "macro" | "reply";
            /** Id */
            id: string;
            /**
             * Count
             * @description How many tickets asked it.
             */
            count: number;
            /**
             * Status
             * @enum {string}
             */
            status: "waiting" | "answered" | "dismissed";
        };
        /** SuggestionPage */
        SuggestionPage: {
            /** Totals */
            totals: {
                [key: string]: number;
            };
            /**
             * Unusable
             * @description Questions in whose replies nothing holds for everyone.
             */
            unusable: number;
            /**
             * Pending
             * @description Tickets and questions that are still to be read. Ask again while it is above zero.
             */
            pending: number;
            /** Items */
            items: components["schemas"]["Suggestion"][];
            /** Next Cursor */
            next_cursor: string | null;
        };
        /** SupportingTrial */
        SupportingTrial: {
            /** Trial Id */
            trial_id: string;
        };
        /**
         * Template
         * @description The lines around the answers in a draft. An empty one is left out.
         */
        "Template-Input": {
            /**
             * Greeting
             * @description May hold {name}, the customer's first name, which is left out when it is not known.
             * @default Hello {name},
             */
            greeting?: string;
            /**
             * Topic
             * @description Above each answer when there are several requests. May hold {request}.
             * @default You asked: “{request}”
             */
            topic?: string;
            /**
             * Link
             * @description Below an answer, for each public address that it comes from. May hold {link}.
             * @default More on this: {link}
             */
            link?: string;
            /**
             * Handed Off
             * @description For what is not answered. May hold {request}, and cannot be empty.
             * @default There is something that I am checking with a colleague. I will write again when I know.
             */
            handed_off?: string;
            /**
             * Closing
             * @default Kind regards
             */
            closing?: string;
        };
        /**
         * Template
         * @description The lines around the answers in a draft. An empty one is left out.
         */
        "Template-Output": {
            /**
             * Greeting
             * @description May hold {name}, the customer's first name, which is left out when it is not known.
             * @default Hello {name},
             */
            greeting: string;
            /**
             * Topic
             * @description Above each answer when there are several requests. May hold {request}.
             * @default You asked: “{request}”
             */
            topic: string;
            /**
             * Link
             * @description Below an answer, for each public address that it comes from. May hold {link}.
             * @default More on this: {link}
             */
            link: string;
            /**
             * Handed Off
             * @description For what is not answered. May hold {request}, and cannot be empty.
             * @default There is something that I am checking with a colleague. I will write again when I know.
             */
            handed_off: string;
            /**
             * Closing
             * @default Kind regards
             */
            closing: string;
        };
        /** ThresholdState */
        ThresholdState: {
            applied: components["schemas"]["AppliedThreshold"] | null;
        };
        /** Ticket */
        Ticket: {
            /** Id */
            id: string;
            /** Channel */
            channel: string;
            /** External Id */
            external_id: string;
            /**
             * Sender
             * @description Where a reply goes.
             */
            sender: string;
            /** Sender Name */
            sender_name: string;
            /** Subject */
            subject: string;
            /**
             * Preview
             * @description The start of its last message from outside.
             */
            preview: string;
            /**
             * Status
             * @enum {string}
             */
            status: "preparing" | "open" | "replied" | "closed";
            /**
             * Lane
             * @enum {string}
             */
            lane: "ready" | "look" | "person" | "nothing";
            /** Assignee */
            assignee: string | null;
            /** Conversation Id */
            conversation_id: string;
            /**
             * Draft
             * @default
             */
            draft: string;
            /**
             * Version
             * @description Rises with each edit, approval and new message from the customer.
             */
            version: number;
            /**
             * Waiting Since
             * Format: date-time
             */
            waiting_since: string;
            /**
             * Problem
             * @description What went wrong with its last reply or with reading it, or why it is open again.
             */
            problem: string | null;
        };
        /**
         * TicketChange
         * @description A field that is left out stays as it is.
         */
        TicketChange: {
            /** Assignee */
            assignee?: string | null;
            /** Status */
            status?: ("open" | "closed") | null;
            /**
             * Version
             * @description With it, the status changes only if no message has come meanwhile.
             */
            version?: number | null;
        };
        /** TicketMessage */
        TicketMessage: {
            /** Id */
            id: string;
            /**
             * Kind
             * @enum {string}
             */
            kind: "customer" | "automatic" | "agent" | "reply";
            /** Sender */
            sender: string;
            /** Body */
            body: string;
            /**
             * Sent At
             * Format: date-time
             */
            sent_at: string;
            /** Turn Id */
            turn_id: string | null;
            /** Attachments */
            attachments: components["schemas"]["Attachment"][];
            /**
             * Delivery
             * @description For a reply, the status of its proposal, whose id it shares.
             */
            delivery: ("pending" | "rejected" | "expired" | "approved" | "stale" | "running" | "executed" | "rehearsed" | "failed" | "unknown") | null;
            /** Delivery Note */
            delivery_note: string | null;
        };
        /** TicketText */
        TicketText: {
            /** Text */
            text: string;
        };
        /** TicketWithThread */
        TicketWithThread: {
            /** Id */
            id: string;
            /** Channel */
            channel: string;
            /** External Id */
            external_id: string;
            /**
             * Sender
             * @description Where a reply goes.
             */
            sender: string;
            /** Sender Name */
            sender_name: string;
            /** Subject */
            subject: string;
            /**
             * Preview
             * @description The start of its last message from outside.
             */
            preview: string;
            /**
             * Status
             * @enum {string}
             */
            status: "preparing" | "open" | "replied" | "closed";
            /**
             * Lane
             * @enum {string}
             */
            lane: "ready" | "look" | "person" | "nothing";
            /** Assignee */
            assignee: string | null;
            /** Conversation Id */
            conversation_id: string;
            /**
             * Draft
             * @default
             */
            draft: string;
            /**
             * Version
             * @description Rises with each edit, approval and new message from the customer.
             */
            version: number;
            /**
             * Waiting Since
             * Format: date-time
             */
            waiting_since: string;
            /**
             * Problem
             * @description What went wrong with its last reply or with reading it, or why it is open again.
             */
            problem: string | null;
            /**
             * Messages
             * @description Oldest first.
             */
            messages: components["schemas"]["TicketMessage"][];
        };
        /** Token */
        Token: {
            /** Text */
            text: string;
        };
        /** TokenList */
        TokenList: {
            /** Items */
            items: components["schemas"]["Credential"][];
        };
        /** ToolInfo */
        ToolInfo: {
            /** Name */
            name: string;
            /** Description */
            description: string;
            /**
             * Parameters
             * @description The JSON Schema of its arguments.
             */
            parameters: {
                [key: string]: components["schemas"]["JsonValue"];
            };
        };
        /** Transcript */
        Transcript: {
            /** Id */
            id: string;
            /**
             * Title
             * @description The first request; empty until something is asked.
             */
            title: string;
            /** @description That of the latest turn, as are the reason and the confidence. */
            verdict: components["schemas"]["Verdict"] | null;
            reason: components["schemas"]["Reason"] | null;
            confidence: components["schemas"]["Confidence"] | null;
            /** Started By */
            started_by: string;
            /**
             * Updated At
             * Format: date-time
             */
            updated_at: string;
            /**
             * Turns
             * @description Oldest first.
             */
            turns: components["schemas"]["AnsweredTurn"][];
        };
        /**
         * Transcription
         * @description How a document's text relates to its file. For the team only, since it holds what the file hides.
         */
        Transcription: {
            /**
             * Omissions
             * @description The first 500.
             */
            omissions: components["schemas"]["Omission"][];
            /** Page Starts */
            page_starts: number[];
            /** Scanned Pages */
            scanned_pages: number[];
            /**
             * Shows Pages
             * @description Whether its pages can be had as pictures.
             */
            shows_pages: boolean;
        };
        /** Trial */
        Trial: {
            /** Id */
            id: string;
            /** Name */
            name: string;
            /**
             * Status
             * @enum {string}
             */
            status: "running" | "done" | "cancelled";
            /**
             * Given
             * @description The tickets in the export.
             */
            given: number;
            /**
             * Drawn
             * @description Those of them that were drawn at random, to be run.
             */
            drawn: number;
            /** Run */
            run: number;
            /** Rated */
            rated: number;
            /**
             * Earlier Id
             * @description The last trial of the same tickets.
             */
            earlier_id: string | null;
            /**
             * Problem
             * @description Why it is held up.
             */
            problem: string | null;
            /** Started By */
            started_by: string;
            /**
             * Created At
             * Format: date-time
             */
            created_at: string;
        };
        /**
         * TrialChange
         * @description Over the tickets that both trials ran.
         */
        TrialChange: {
            drafted_before: components["schemas"]["Estimate"];
            drafted_now: components["schemas"]["Estimate"];
            /** Newly Drafted */
            newly_drafted: number;
            /** No Longer Drafted */
            no_longer_drafted: number;
            /** Reworded */
            reworded: number;
        };
        /** TrialDraft */
        TrialDraft: {
            /**
             * Handling
             * @enum {string}
             */
            handling: "drafted" | "partly_drafted" | "handed_off";
            /** Text */
            text: string;
            /** Because */
            because: string;
            /** Sources */
            sources: components["schemas"]["Origin"][];
            /**
             * Held Back
             * @description For a ticket that is not drafted, the draft that the lenient threshold would have given.
             * @default
             */
            held_back: string;
            /**
             * Confidence
             * @description The highest threshold at which the whole ticket is drafted. Null when the lenient one is too high.
             */
            confidence: number | null;
            /**
             * Surest Part
             * @default 0
             */
            surest_part: number;
            /**
             * Open Request
             * @description The first that is not answered, if an article could change that.
             * @default
             */
            open_request: string;
            /** @description The article that seems to hold its answer. */
            lead: components["schemas"]["Origin"] | null;
            gate: components["schemas"]["GateSetting"] | null;
            /** Fitting Ratings */
            readonly fitting_ratings: ("send" | "light_edit" | "wrong" | "rightly_handed_off" | "should_have_answered")[];
        };
        /** TrialReport */
        TrialReport: {
            drafted: components["schemas"]["Estimate"];
            /** @description Wholly or in part. With `drafted` it adds up to the tickets that were run. */
            handed_off: components["schemas"]["Estimate"];
            /** @description Null without ratings, which alone can say whether a draft is right. */
            rated: components["schemas"]["RatedShares"] | null;
            /** Ratings */
            ratings: {
                [key: string]: number;
            };
            /** Strictnesses */
            strictnesses: {
                [key: string]: components["schemas"]["Projection"];
            };
            /** @description The threshold that the ratings support; null while they are too few. */
            supported: components["schemas"]["Projection"] | null;
            gate: components["schemas"]["GateSetting"] | null;
            /** Gains */
            gains: components["schemas"]["Gain"][];
            change: components["schemas"]["TrialChange"] | null;
            /**
             * Also Imported
             * @description Tickets that were imported as suggestions too, and so may be answered with their own replies.
             */
            also_imported: number;
            trial: components["schemas"]["Trial"];
            /**
             * Sections
             * @description The figures in words, as the saved page has them.
             */
            sections: components["schemas"]["ReportSection"][];
        };
        /** TrialTicket */
        TrialTicket: {
            /**
             * Position
             * @description Its place in the random order, from 1.
             */
            position: number;
            /** Subject */
            subject: string;
            /** Message */
            message: string;
            /**
             * Sent Reply
             * @description What the team really sent.
             */
            sent_reply: string;
            draft: components["schemas"]["TrialDraft"];
            /** @description The draft of the earlier trial, where that was another. */
            earlier: components["schemas"]["TrialDraft"] | null;
            /** Rating */
            rating: ("send" | "light_edit" | "wrong" | "rightly_handed_off" | "should_have_answered") | null;
        };
        /**
         * UseLikely
         * @description Accepts a request's likely answer into the draft.
         */
        UseLikely: {
            /**
             * @description discriminator enum property added by openapi-typescript
             * @enum {string}
             */
            action: "use_likely";
            /** Turn Id */
            turn_id: string;
            /** Request */
            request: string;
        };
        /** UsePassage */
        UsePassage: {
            /**
             * @description discriminator enum property added by openapi-typescript
             * @enum {string}
             */
            action: "use_passage";
            /** Chunk Id */
            chunk_id: string;
            /**
             * Request
             * @description The request that it answers, whose holding line it replaces.
             */
            request?: string | null;
        };
        /** UseWording */
        UseWording: {
            /**
             * @description discriminator enum property added by openapi-typescript
             * @enum {string}
             */
            action: "use_wording";
            /** Turn Id */
            turn_id: string;
        };
        /**
         * Verdict
         * @enum {string}
         */
        Verdict: "ANSWERED" | "REFUSED" | "CANNOT_CONCLUDE";
        /** Verification */
        Verification: {
            /** Supported */
            supported: boolean;
            /**
             * Score
             * @description How well the evidence supports the claim, in 0..1; a supported claim has at least 0.5.
             */
            score: number;
            /** Reason */
            reason: string;
        };
        /** VerifyBody */
        VerifyBody: {
            /** Claim */
            claim: string;
            /** Evidence */
            evidence: string;
            /**
             * Question
             * @description What the claim replies to. It gives a "Yes" or a "No" its meaning.
             * @default
             */
            question?: string;
        };
        /** Wording */
        Wording: {
            /**
             * By
             * @description `none` when it was stopped before the first word.
             * @enum {string}
             */
            by: "model" | "quote" | "mixed" | "none";
            /** Notice */
            notice: string | null;
            /**
             * Dropped
             * @default []
             */
            dropped: components["schemas"]["DroppedSentence"][];
        };
        /** WorkspaceChangeBody */
        WorkspaceChangeBody: {
            /** Name */
            name: string;
        };
        /** WorkspaceList */
        WorkspaceList: {
            /** Items */
            items: components["schemas"]["NamedWorkspace"][];
        };
        /** WrittenAnswer */
        WrittenAnswer: {
            /** Question */
            question: string;
            /** Reply */
            reply: string;
        };
    };
    responses: never;
    parameters: never;
    requestBodies: never;
    headers: never;
    pathItems: never;
}
export type $defs = Record<string, never>;
export interface operations {
    health: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Health"];
                };
            };
            /** @description A dependency is down. */
            503: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorReply"];
                };
            };
            /** @description The request was not accepted; `error.message` says why. */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorReply"];
                };
            };
        };
    };
    get_metrics: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "text/plain": string;
                };
            };
            /** @description A dependency is down. */
            503: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorReply"];
                };
            };
            /** @description The request was not accepted; `error.message` says why. */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorReply"];
                };
            };
        };
    };
    search: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody: {
            content: {
                /**
                 * @example {
                 *       "query": "refund"
                 *     }
                 */
                "application/json": components["schemas"]["SearchBody"];
            };
        };
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["SearchResults"];
                };
            };
            /** @description A dependency is down. */
            503: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorReply"];
                };
            };
            /** @description The request was not accepted; `error.message` says why. */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorReply"];
                };
            };
        };
    };
    ask: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody: {
            content: {
                /**
                 * @example {
                 *       "question": "What does the sentry-trace header do?",
                 *       "quote_only": true
                 *     }
                 */
                "application/json": components["schemas"]["AskBody"];
            };
        };
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Answer"];
                };
            };
            /** @description A dependency is down. */
            503: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorReply"];
                };
            };
            /** @description The request was not accepted; `error.message` says why. */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorReply"];
                };
            };
        };
    };
    chat: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody: {
            content: {
                /**
                 * @example {
                 *       "question": "What does the sentry-trace header do?",
                 *       "quote_only": true
                 *     }
                 */
                "application/json": components["schemas"]["AskBody"];
            };
        };
        responses: {
            /** @description A stream of events. The JSON schema is that of each event's data. */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "text/event-stream": unknown;
                    "application/json": components["schemas"]["Meta"] | components["schemas"]["Token"] | components["schemas"]["Answer"] | components["schemas"]["ErrorReply"];
                };
            };
            /** @description A dependency is down. */
            503: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorReply"];
                };
            };
            /** @description The request was not accepted; `error.message` says why. */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorReply"];
                };
            };
        };
    };
    list_assignees: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Page_str_"];
                };
            };
            /** @description A dependency is down. */
            503: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorReply"];
                };
            };
            /** @description The request was not accepted; `error.message` says why. */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorReply"];
                };
            };
        };
    };
    verify_claim: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody: {
            content: {
                /**
                 * @example {
                 *       "claim": "A refund takes 5 days.",
                 *       "evidence": "A refund takes 5 days."
                 *     }
                 */
                "application/json": components["schemas"]["VerifyBody"];
            };
        };
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Verification"];
                };
            };
            /** @description A dependency is down. */
            503: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorReply"];
                };
            };
            /** @description The request was not accepted; `error.message` says why. */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorReply"];
                };
            };
        };
    };
    load_samples: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["IngestReport"];
                };
            };
            /** @description A dependency is down. */
            503: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorReply"];
                };
            };
            /** @description The request was not accepted; `error.message` says why. */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorReply"];
                };
            };
        };
    };
    upload_documents: {
        parameters: {
            query?: {
                /** @description Left out, a replaced file keeps its mark. */
                internal?: boolean | null;
            };
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody: {
            content: {
                "multipart/form-data": components["schemas"]["Body_upload_documents"];
            };
        };
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["IngestReport"];
                };
            };
            /** @description A dependency is down. */
            503: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorReply"];
                };
            };
            /** @description The request was not accepted; `error.message` says why. */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorReply"];
                };
            };
        };
    };
    list_documents: {
        parameters: {
            query?: {
                /** @description Words of the filename or the title. */
                q?: string;
                /** @description A source's id. */
                source?: string | null;
                status?: ("ready" | "loading" | "failed") | null;
                /** @description Only documents that have a message. */
                problems?: boolean;
                limit?: number;
                cursor?: string | null;
            };
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["DocumentPage"];
                };
            };
            /** @description A dependency is down. */
            503: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorReply"];
                };
            };
            /** @description The request was not accepted; `error.message` says why. */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorReply"];
                };
            };
        };
    };
    get_document: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                document_id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["DocumentWithText"];
                };
            };
            /** @description A dependency is down. */
            503: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorReply"];
                };
            };
            /** @description The request was not accepted; `error.message` says why. */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorReply"];
                };
            };
        };
    };
    delete_document: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                document_id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            204: {
                headers: {
                    [name: string]: unknown;
                };
                content?: never;
            };
            /** @description A dependency is down. */
            503: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorReply"];
                };
            };
            /** @description The request was not accepted; `error.message` says why. */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorReply"];
                };
            };
        };
    };
    mark_document: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                document_id: string;
            };
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["SourceChange"];
            };
        };
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Document"];
                };
            };
            /** @description A dependency is down. */
            503: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorReply"];
                };
            };
            /** @description The request was not accepted; `error.message` says why. */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorReply"];
                };
            };
        };
    };
    get_reading: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                document_id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Transcription"];
                };
            };
            /** @description A dependency is down. */
            503: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorReply"];
                };
            };
            /** @description The request was not accepted; `error.message` says why. */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorReply"];
                };
            };
        };
    };
    get_page: {
        parameters: {
            query?: {
                /** @description An offset in the document's text, as in a citation. */
                start?: number;
                /** @description An offset in the document's text, as in a citation. */
                end?: number;
            };
            header?: never;
            path: {
                document_id: string;
                number: number;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    /** @description Where the mark starts, as a share of the page's height. */
                    "X-Mark-Top"?: number;
                    [name: string]: unknown;
                };
                content: {
                    "image/png": unknown;
                };
            };
            /** @description A dependency is down. */
            503: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorReply"];
                };
            };
            /** @description The request was not accepted; `error.message` says why. */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorReply"];
                };
            };
        };
    };
    list_sources: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Page_SourceSummary_"];
                };
            };
            /** @description A dependency is down. */
            503: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorReply"];
                };
            };
            /** @description The request was not accepted; `error.message` says why. */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorReply"];
                };
            };
        };
    };
    remove_source: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                source_id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            204: {
                headers: {
                    [name: string]: unknown;
                };
                content?: never;
            };
            /** @description A dependency is down. */
            503: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorReply"];
                };
            };
            /** @description The request was not accepted; `error.message` says why. */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorReply"];
                };
            };
        };
    };
    change_source: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                source_id: string;
            };
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["SourceChange"];
            };
        };
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Source"];
                };
            };
            /** @description A dependency is down. */
            503: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorReply"];
                };
            };
            /** @description The request was not accepted; `error.message` says why. */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorReply"];
                };
            };
        };
    };
    sync_source: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                source_id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["IngestReport"];
                };
            };
            /** @description A dependency is down. */
            503: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorReply"];
                };
            };
            /** @description The request was not accepted; `error.message` says why. */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorReply"];
                };
            };
        };
    };
    list_jobs: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Page_Job_"];
                };
            };
            /** @description A dependency is down. */
            503: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorReply"];
                };
            };
            /** @description The request was not accepted; `error.message` says why. */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorReply"];
                };
            };
        };
    };
    cancel_job: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                job_id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            204: {
                headers: {
                    [name: string]: unknown;
                };
                content?: never;
            };
            /** @description A dependency is down. */
            503: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorReply"];
                };
            };
            /** @description The request was not accepted; `error.message` says why. */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorReply"];
                };
            };
        };
    };
    list_tools: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Page_ToolInfo_"];
                };
            };
            /** @description A dependency is down. */
            503: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorReply"];
                };
            };
            /** @description The request was not accepted; `error.message` says why. */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorReply"];
                };
            };
        };
    };
    propose_tool: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody: {
            content: {
                /**
                 * @example {
                 *       "tool_name": "check_supported_sdk_version",
                 *       "arguments": {
                 *         "platform": "javascript",
                 *         "version": "7.2.0"
                 *       },
                 *       "reason": "The customer named this version."
                 *     }
                 */
                "application/json": components["schemas"]["ProposeRequest"];
            };
        };
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Proposal"];
                };
            };
            /** @description A dependency is down. */
            503: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorReply"];
                };
            };
            /** @description The request was not accepted; `error.message` says why. */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorReply"];
                };
            };
        };
    };
    decide_proposal: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["ExecuteRequest"];
            };
        };
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Execution"];
                };
            };
            /** @description A dependency is down. */
            503: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorReply"];
                };
            };
            /** @description The request was not accepted; `error.message` says why. */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorReply"];
                };
            };
        };
    };
    list_proposals: {
        parameters: {
            query?: {
                status?: ("pending" | "rejected" | "expired" | "approved" | "stale" | "running" | "executed" | "rehearsed" | "failed" | "unknown") | null;
                limit?: number;
                cursor?: string | null;
            };
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Page_Proposal_"];
                };
            };
            /** @description A dependency is down. */
            503: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorReply"];
                };
            };
            /** @description The request was not accepted; `error.message` says why. */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorReply"];
                };
            };
        };
    };
    get_proposal: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                proposal_id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Proposal"];
                };
            };
            /** @description A dependency is down. */
            503: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorReply"];
                };
            };
            /** @description The request was not accepted; `error.message` says why. */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorReply"];
                };
            };
        };
    };
    renew_proposal: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                proposal_id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Proposal"];
                };
            };
            /** @description A dependency is down. */
            503: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorReply"];
                };
            };
            /** @description The request was not accepted; `error.message` says why. */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorReply"];
                };
            };
        };
    };
    read_ticket: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody: {
            content: {
                "multipart/form-data": components["schemas"]["Body_read_ticket"];
            };
        };
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["TicketText"];
                };
            };
            /** @description A dependency is down. */
            503: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorReply"];
                };
            };
            /** @description The request was not accepted; `error.message` says why. */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorReply"];
                };
            };
        };
    };
    list_conversations: {
        parameters: {
            query?: {
                /** @description Words that one question or its reply must all hold. */
                q?: string;
                /** @description The most items to return. */
                limit?: number;
                cursor?: string | null;
            };
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Page_Conversation_"];
                };
            };
            /** @description A dependency is down. */
            503: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorReply"];
                };
            };
            /** @description The request was not accepted; `error.message` says why. */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorReply"];
                };
            };
        };
    };
    start_conversation: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Conversation"];
                };
            };
            /** @description A dependency is down. */
            503: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorReply"];
                };
            };
            /** @description The request was not accepted; `error.message` says why. */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorReply"];
                };
            };
        };
    };
    get_conversation: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                conversation_id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Transcript"];
                };
            };
            /** @description A dependency is down. */
            503: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorReply"];
                };
            };
            /** @description The request was not accepted; `error.message` says why. */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorReply"];
                };
            };
        };
    };
    erase_conversation: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                conversation_id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            204: {
                headers: {
                    [name: string]: unknown;
                };
                content?: never;
            };
            /** @description A dependency is down. */
            503: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorReply"];
                };
            };
            /** @description The request was not accepted; `error.message` says why. */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorReply"];
                };
            };
        };
    };
    keep_reply: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                turn_id: string;
            };
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["CopiedReply"];
            };
        };
        responses: {
            /** @description Successful Response */
            204: {
                headers: {
                    [name: string]: unknown;
                };
                content?: never;
            };
            /** @description A dependency is down. */
            503: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorReply"];
                };
            };
            /** @description The request was not accepted; `error.message` says why. */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorReply"];
                };
            };
        };
    };
    get_template: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Template-Output"];
                };
            };
            /** @description A dependency is down. */
            503: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorReply"];
                };
            };
            /** @description The request was not accepted; `error.message` says why. */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorReply"];
                };
            };
        };
    };
    set_template: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["Template-Input"];
            };
        };
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Template-Output"];
                };
            };
            /** @description A dependency is down. */
            503: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorReply"];
                };
            };
            /** @description The request was not accepted; `error.message` says why. */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorReply"];
                };
            };
        };
    };
    get_passage_text: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                chunk_id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["PassageText"];
                };
            };
            /** @description A dependency is down. */
            503: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorReply"];
                };
            };
            /** @description The request was not accepted; `error.message` says why. */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorReply"];
                };
            };
        };
    };
    preview_answer: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody: {
            content: {
                /**
                 * @example {
                 *       "question": "Do you ship to Norway?",
                 *       "reply": "Yes, we ship to Norway."
                 *     }
                 */
                "application/json": components["schemas"]["WrittenAnswer"];
            };
        };
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["WrittenAnswer"];
                };
            };
            /** @description A dependency is down. */
            503: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorReply"];
                };
            };
            /** @description The request was not accepted; `error.message` says why. */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorReply"];
                };
            };
        };
    };
    save_answer: {
        parameters: {
            query?: {
                /** @description The body is a preview that a person has read, or corrected. */
                as_shown?: boolean;
            };
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody: {
            content: {
                /**
                 * @example {
                 *       "question": "Do you ship to Norway?",
                 *       "reply": "Yes, we ship to Norway."
                 *     }
                 */
                "application/json": components["schemas"]["WrittenAnswer"];
            };
        };
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["FileReport"];
                };
            };
            /** @description A dependency is down. */
            503: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorReply"];
                };
            };
            /** @description The request was not accepted; `error.message` says why. */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorReply"];
                };
            };
        };
    };
    list_handoffs: {
        parameters: {
            query?: {
                status?: ("open" | "done") | null;
                /** @description The most items to return. */
                limit?: number;
                cursor?: string | null;
            };
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Page_Handoff_"];
                };
            };
            /** @description A dependency is down. */
            503: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorReply"];
                };
            };
            /** @description The request was not accepted; `error.message` says why. */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorReply"];
                };
            };
        };
    };
    hand_off: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["NewHandoff"];
            };
        };
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Handoff"];
                };
            };
            /** @description A dependency is down. */
            503: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorReply"];
                };
            };
            /** @description The request was not accepted; `error.message` says why. */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorReply"];
                };
            };
        };
    };
    get_handoff: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                handoff_id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Handoff"];
                };
            };
            /** @description A dependency is down. */
            503: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorReply"];
                };
            };
            /** @description The request was not accepted; `error.message` says why. */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorReply"];
                };
            };
        };
    };
    change_handoff: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                handoff_id: string;
            };
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["HandoffChange"];
            };
        };
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Handoff"];
                };
            };
            /** @description A dependency is down. */
            503: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorReply"];
                };
            };
            /** @description The request was not accepted; `error.message` says why. */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorReply"];
                };
            };
        };
    };
    list_confirmations: {
        parameters: {
            query?: {
                author?: string | null;
                /** @description The most items to return. */
                limit?: number;
                cursor?: string | null;
            };
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Page_Confirmation_"];
                };
            };
            /** @description A dependency is down. */
            503: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorReply"];
                };
            };
            /** @description The request was not accepted; `error.message` says why. */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorReply"];
                };
            };
        };
    };
    confirm: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["NewConfirmation"];
            };
        };
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Confirmation"];
                };
            };
            /** @description A dependency is down. */
            503: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorReply"];
                };
            };
            /** @description The request was not accepted; `error.message` says why. */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorReply"];
                };
            };
        };
    };
    withdraw_confirmation: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                confirmation_id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            204: {
                headers: {
                    [name: string]: unknown;
                };
                content?: never;
            };
            /** @description A dependency is down. */
            503: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorReply"];
                };
            };
            /** @description The request was not accepted; `error.message` says why. */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorReply"];
                };
            };
        };
    };
    list_marks: {
        parameters: {
            query?: {
                /** @description The most items to return. */
                limit?: number;
                cursor?: string | null;
            };
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Page_Mark_"];
                };
            };
            /** @description A dependency is down. */
            503: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorReply"];
                };
            };
            /** @description The request was not accepted; `error.message` says why. */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorReply"];
                };
            };
        };
    };
    mark_wrong: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["NewMark"];
            };
        };
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Mark"];
                };
            };
            /** @description A dependency is down. */
            503: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorReply"];
                };
            };
            /** @description The request was not accepted; `error.message` says why. */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorReply"];
                };
            };
        };
    };
    withdraw_mark: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                mark_id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            204: {
                headers: {
                    [name: string]: unknown;
                };
                content?: never;
            };
            /** @description A dependency is down. */
            503: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorReply"];
                };
            };
            /** @description The request was not accepted; `error.message` says why. */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorReply"];
                };
            };
        };
    };
    get_gaps: {
        parameters: {
            query?: {
                /** @description The period: this many days in UTC, up to and with today. */
                days?: number;
                /** @description The most items to return. */
                limit?: number;
            };
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["GapReport"];
                };
            };
            /** @description A dependency is down. */
            503: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorReply"];
                };
            };
            /** @description The request was not accepted; `error.message` says why. */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorReply"];
                };
            };
        };
    };
    get_activity: {
        parameters: {
            query?: {
                /** @description The period: this many days in UTC, up to and with today. */
                days?: number;
            };
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Activity"];
                };
            };
            /** @description A dependency is down. */
            503: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorReply"];
                };
            };
            /** @description The request was not accepted; `error.message` says why. */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorReply"];
                };
            };
        };
    };
    export_csv: {
        parameters: {
            query?: {
                /** @description The period: this many days in UTC, up to and with today. */
                days?: number;
            };
            header?: never;
            path: {
                name: "cases" | "gaps" | "handoffs" | "activity";
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "text/csv": string;
                };
            };
            /** @description A dependency is down. */
            503: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorReply"];
                };
            };
            /** @description The request was not accepted; `error.message` says why. */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorReply"];
                };
            };
        };
    };
    get_draft: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                draft_id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Draft"];
                };
            };
            /** @description A dependency is down. */
            503: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorReply"];
                };
            };
            /** @description The request was not accepted; `error.message` says why. */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorReply"];
                };
            };
        };
    };
    edit_draft: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                draft_id: string;
            };
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["DraftEdit"];
            };
        };
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Draft"];
                };
            };
            /** @description A dependency is down. */
            503: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorReply"];
                };
            };
            /** @description The request was not accepted; `error.message` says why. */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorReply"];
                };
            };
        };
    };
    change_draft: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                draft_id: string;
            };
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["ChangeBody"];
            };
        };
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Draft"];
                };
            };
            /** @description A dependency is down. */
            503: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorReply"];
                };
            };
            /** @description The request was not accepted; `error.message` says why. */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorReply"];
                };
            };
        };
    };
    list_tickets: {
        parameters: {
            query?: {
                status?: ("preparing" | "open" | "replied" | "closed") | null;
                lane?: ("ready" | "look" | "person" | "nothing") | null;
                channel?: string | null;
                assignee?: string | null;
                /** @description Those that nobody has. With `assignee`, theirs too. */
                unassigned?: boolean;
                /** @description Words of the subject or the sender. */
                q?: string;
                /** @description The most items to return. */
                limit?: number;
                cursor?: string | null;
            };
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Page_Ticket_"];
                };
            };
            /** @description A dependency is down. */
            503: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorReply"];
                };
            };
            /** @description The request was not accepted; `error.message` says why. */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorReply"];
                };
            };
        };
    };
    post_ticket: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody: {
            content: {
                /**
                 * @example {
                 *       "external_id": "example-1",
                 *       "sender": "Dana Whitfield <dana@example.com>",
                 *       "subject": "Locked out",
                 *       "body": "How do I reset my password?",
                 *       "channel": "api"
                 *     }
                 */
                "application/json": components["schemas"]["NewTicket"];
            };
        };
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["TicketWithThread"];
                };
            };
            /** @description A dependency is down. */
            503: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorReply"];
                };
            };
            /** @description The request was not accepted; `error.message` says why. */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorReply"];
                };
            };
        };
    };
    get_counts: {
        parameters: {
            query?: {
                assignee?: string | null;
                /** @description Those that nobody has. With `assignee`, theirs too. */
                unassigned?: boolean;
            };
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Counts"];
                };
            };
            /** @description A dependency is down. */
            503: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorReply"];
                };
            };
            /** @description The request was not accepted; `error.message` says why. */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorReply"];
                };
            };
        };
    };
    get_ticket: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                ticket_id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["TicketWithThread"];
                };
            };
            /** @description A dependency is down. */
            503: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorReply"];
                };
            };
            /** @description The request was not accepted; `error.message` says why. */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorReply"];
                };
            };
        };
    };
    change_ticket: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                ticket_id: string;
            };
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["TicketChange"];
            };
        };
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["TicketWithThread"];
                };
            };
            /** @description A dependency is down. */
            503: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorReply"];
                };
            };
            /** @description The request was not accepted; `error.message` says why. */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorReply"];
                };
            };
        };
    };
    edit_ticket_draft: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                ticket_id: string;
            };
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["DraftEdit"];
            };
        };
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["TicketWithThread"];
                };
            };
            /** @description A dependency is down. */
            503: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorReply"];
                };
            };
            /** @description The request was not accepted; `error.message` says why. */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorReply"];
                };
            };
        };
    };
    send_reply: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                ticket_id: string;
            };
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["Approval"];
            };
        };
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Proposal"];
                };
            };
            /** @description A dependency is down. */
            503: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorReply"];
                };
            };
            /** @description The request was not accepted; `error.message` says why. */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorReply"];
                };
            };
        };
    };
    get_attachment: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                ticket_id: string;
                attachment_id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/octet-stream": unknown;
                };
            };
            /** @description A dependency is down. */
            503: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorReply"];
                };
            };
            /** @description The request was not accepted; `error.message` says why. */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorReply"];
                };
            };
        };
    };
    list_channels: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Page_ChannelState_"];
                };
            };
            /** @description A dependency is down. */
            503: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorReply"];
                };
            };
            /** @description The request was not accepted; `error.message` says why. */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorReply"];
                };
            };
        };
    };
    check_channel: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                name: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Dependency"];
                };
            };
            /** @description A dependency is down. */
            503: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorReply"];
                };
            };
            /** @description The request was not accepted; `error.message` says why. */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorReply"];
                };
            };
        };
    };
    import_channel_history: {
        parameters: {
            query?: {
                /** @description How far back to read. */
                days?: number;
            };
            header?: never;
            path: {
                name: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ImportReport"];
                };
            };
            /** @description A dependency is down. */
            503: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorReply"];
                };
            };
            /** @description The request was not accepted; `error.message` says why. */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorReply"];
                };
            };
        };
    };
    import_history: {
        parameters: {
            query?: {
                /** @description A column's name, where it is not recognised. */
                subject?: string | null;
                /** @description A column's name, where it is not recognised. */
                message?: string | null;
                /** @description A column's name, where it is not recognised. */
                reply?: string | null;
            };
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody: {
            content: {
                "multipart/form-data": components["schemas"]["Body_import_history"];
            };
        };
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ImportReport"];
                };
            };
            /** @description A dependency is down. */
            503: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorReply"];
                };
            };
            /** @description The request was not accepted; `error.message` says why. */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorReply"];
                };
            };
        };
    };
    list_suggestions: {
        parameters: {
            query?: {
                status?: "waiting" | "answered" | "dismissed";
                /** @description The most items to return. */
                limit?: number;
                cursor?: string | null;
            };
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["SuggestionPage"];
                };
            };
            /** @description A dependency is down. */
            503: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorReply"];
                };
            };
            /** @description The request was not accepted; `error.message` says why. */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorReply"];
                };
            };
        };
    };
    clear_suggestions: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            204: {
                headers: {
                    [name: string]: unknown;
                };
                content?: never;
            };
            /** @description A dependency is down. */
            503: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorReply"];
                };
            };
            /** @description The request was not accepted; `error.message` says why. */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorReply"];
                };
            };
        };
    };
    accept_suggestion: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                suggestion_id: string;
            };
            cookie?: never;
        };
        requestBody?: {
            content: {
                "application/json": components["schemas"]["Acceptance"] | null;
            };
        };
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["FileReport"];
                };
            };
            /** @description A dependency is down. */
            503: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorReply"];
                };
            };
            /** @description The request was not accepted; `error.message` says why. */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorReply"];
                };
            };
        };
    };
    dismiss_suggestion: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                suggestion_id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            204: {
                headers: {
                    [name: string]: unknown;
                };
                content?: never;
            };
            /** @description A dependency is down. */
            503: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorReply"];
                };
            };
            /** @description The request was not accepted; `error.message` says why. */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorReply"];
                };
            };
        };
    };
    list_trials: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Page_Trial_"];
                };
            };
            /** @description A dependency is down. */
            503: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorReply"];
                };
            };
            /** @description The request was not accepted; `error.message` says why. */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorReply"];
                };
            };
        };
    };
    start_trial: {
        parameters: {
            query?: {
                /** @description How many tickets to draw. */
                most?: number;
                /** @description A column's name, where it is not recognised. */
                subject?: string | null;
                /** @description A column's name, where it is not recognised. */
                message?: string | null;
                /** @description A column's name, where it is not recognised. */
                reply?: string | null;
            };
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody: {
            content: {
                "multipart/form-data": components["schemas"]["Body_start_trial"];
            };
        };
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["StartedTrial"];
                };
            };
            /** @description A dependency is down. */
            503: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorReply"];
                };
            };
            /** @description The request was not accepted; `error.message` says why. */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorReply"];
                };
            };
        };
    };
    get_trial_report: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                trial_id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["TrialReport"];
                };
            };
            /** @description A dependency is down. */
            503: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorReply"];
                };
            };
            /** @description The request was not accepted; `error.message` says why. */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorReply"];
                };
            };
        };
    };
    delete_trial: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                trial_id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            204: {
                headers: {
                    [name: string]: unknown;
                };
                content?: never;
            };
            /** @description A dependency is down. */
            503: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorReply"];
                };
            };
            /** @description The request was not accepted; `error.message` says why. */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorReply"];
                };
            };
        };
    };
    get_trial_page: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                trial_id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "text/html": string;
                };
            };
            /** @description A dependency is down. */
            503: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorReply"];
                };
            };
            /** @description The request was not accepted; `error.message` says why. */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorReply"];
                };
            };
        };
    };
    list_trial_tickets: {
        parameters: {
            query?: {
                /** @description Only those whose draft differs from the last run’s. */
                changed?: boolean;
                /** @description The most items to return. */
                limit?: number;
                cursor?: string;
            };
            header?: never;
            path: {
                trial_id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Page_TrialTicket_"];
                };
            };
            /** @description A dependency is down. */
            503: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorReply"];
                };
            };
            /** @description The request was not accepted; `error.message` says why. */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorReply"];
                };
            };
        };
    };
    rate_trial_ticket: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                trial_id: string;
                position: number;
            };
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["NewRating"];
            };
        };
        responses: {
            /** @description Successful Response */
            204: {
                headers: {
                    [name: string]: unknown;
                };
                content?: never;
            };
            /** @description A dependency is down. */
            503: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorReply"];
                };
            };
            /** @description The request was not accepted; `error.message` says why. */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorReply"];
                };
            };
        };
    };
    cancel_trial: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                trial_id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Trial"];
                };
            };
            /** @description A dependency is down. */
            503: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorReply"];
                };
            };
            /** @description The request was not accepted; `error.message` says why. */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorReply"];
                };
            };
        };
    };
    run_trial_again: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                trial_id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Trial"];
                };
            };
            /** @description A dependency is down. */
            503: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorReply"];
                };
            };
            /** @description The request was not accepted; `error.message` says why. */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorReply"];
                };
            };
        };
    };
    get_threshold: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ThresholdState"];
                };
            };
            /** @description A dependency is down. */
            503: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorReply"];
                };
            };
            /** @description The request was not accepted; `error.message` says why. */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorReply"];
                };
            };
        };
    };
    apply_threshold: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["SupportingTrial"];
            };
        };
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ThresholdState"];
                };
            };
            /** @description A dependency is down. */
            503: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorReply"];
                };
            };
            /** @description The request was not accepted; `error.message` says why. */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorReply"];
                };
            };
        };
    };
    revert_threshold: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            204: {
                headers: {
                    [name: string]: unknown;
                };
                content?: never;
            };
            /** @description A dependency is down. */
            503: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorReply"];
                };
            };
            /** @description The request was not accepted; `error.message` says why. */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorReply"];
                };
            };
        };
    };
    list_audit_events: {
        parameters: {
            query?: {
                type?: string | null;
                /** @description In any case. */
                actor?: string | null;
                conversation_id?: string | null;
                since?: string | null;
                until?: string | null;
                /** @description What the details or the actor's name contain, in any case. */
                text?: string | null;
                limit?: number;
                cursor?: string | null;
            };
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Page_AuditEvent_"];
                };
            };
            /** @description A dependency is down. */
            503: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorReply"];
                };
            };
            /** @description The request was not accepted; `error.message` says why. */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorReply"];
                };
            };
        };
    };
    list_audit_types: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["AuditTypes"];
                };
            };
            /** @description A dependency is down. */
            503: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorReply"];
                };
            };
            /** @description The request was not accepted; `error.message` says why. */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorReply"];
                };
            };
        };
    };
    verify_audit: {
        parameters: {
            query?: {
                head?: string | null;
            };
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ChainReport"];
                };
            };
            /** @description A dependency is down. */
            503: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorReply"];
                };
            };
            /** @description The request was not accepted; `error.message` says why. */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorReply"];
                };
            };
        };
    };
    export_audit: {
        parameters: {
            query?: {
                type?: string | null;
                /** @description In any case. */
                actor?: string | null;
                conversation_id?: string | null;
                since?: string | null;
                until?: string | null;
                /** @description What the details or the actor's name contain, in any case. */
                text?: string | null;
            };
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/x-ndjson": string;
                };
            };
            /** @description A dependency is down. */
            503: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorReply"];
                };
            };
            /** @description The request was not accepted; `error.message` says why. */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorReply"];
                };
            };
        };
    };
    list_server_events: {
        parameters: {
            query?: {
                type?: string | null;
                /** @description In any case. */
                actor?: string | null;
                conversation_id?: string | null;
                since?: string | null;
                until?: string | null;
                /** @description What the details or the actor's name contain, in any case. */
                text?: string | null;
                limit?: number;
                cursor?: string | null;
            };
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Page_AuditEvent_"];
                };
            };
            /** @description A dependency is down. */
            503: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorReply"];
                };
            };
            /** @description The request was not accepted; `error.message` says why. */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorReply"];
                };
            };
        };
    };
    list_server_event_types: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["AuditTypes"];
                };
            };
            /** @description A dependency is down. */
            503: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorReply"];
                };
            };
            /** @description The request was not accepted; `error.message` says why. */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorReply"];
                };
            };
        };
    };
    verify_server_audit: {
        parameters: {
            query?: {
                head?: string | null;
            };
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ChainReport"];
                };
            };
            /** @description A dependency is down. */
            503: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorReply"];
                };
            };
            /** @description The request was not accepted; `error.message` says why. */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorReply"];
                };
            };
        };
    };
    export_server_audit: {
        parameters: {
            query?: {
                type?: string | null;
                /** @description In any case. */
                actor?: string | null;
                conversation_id?: string | null;
                since?: string | null;
                until?: string | null;
                /** @description What the details or the actor's name contain, in any case. */
                text?: string | null;
            };
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/x-ndjson": string;
                };
            };
            /** @description A dependency is down. */
            503: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorReply"];
                };
            };
            /** @description The request was not accepted; `error.message` says why. */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorReply"];
                };
            };
        };
    };
    get_session: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Session"];
                };
            };
            /** @description A dependency is down. */
            503: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorReply"];
                };
            };
            /** @description The request was not accepted; `error.message` says why. */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorReply"];
                };
            };
        };
    };
    sign_in: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["SignInBody"];
            };
        };
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Session"];
                };
            };
            /** @description A dependency is down. */
            503: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorReply"];
                };
            };
            /** @description The request was not accepted; `error.message` says why. */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorReply"];
                };
            };
        };
    };
    sign_out: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            204: {
                headers: {
                    [name: string]: unknown;
                };
                content?: never;
            };
            /** @description A dependency is down. */
            503: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorReply"];
                };
            };
            /** @description The request was not accepted; `error.message` says why. */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorReply"];
                };
            };
        };
    };
    change_own_password: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["PasswordBody"];
            };
        };
        responses: {
            /** @description Successful Response */
            204: {
                headers: {
                    [name: string]: unknown;
                };
                content?: never;
            };
            /** @description A dependency is down. */
            503: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorReply"];
                };
            };
            /** @description The request was not accepted; `error.message` says why. */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorReply"];
                };
            };
        };
    };
    list_accounts: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["AccountList"];
                };
            };
            /** @description A dependency is down. */
            503: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorReply"];
                };
            };
            /** @description The request was not accepted; `error.message` says why. */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorReply"];
                };
            };
        };
    };
    add_account: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["NewAccountBody"];
            };
        };
        responses: {
            /** @description Successful Response */
            201: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Account"];
                };
            };
            /** @description A dependency is down. */
            503: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorReply"];
                };
            };
            /** @description The request was not accepted; `error.message` says why. */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorReply"];
                };
            };
        };
    };
    remove_account: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                name: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            204: {
                headers: {
                    [name: string]: unknown;
                };
                content?: never;
            };
            /** @description A dependency is down. */
            503: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorReply"];
                };
            };
            /** @description The request was not accepted; `error.message` says why. */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorReply"];
                };
            };
        };
    };
    change_account: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                name: string;
            };
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["AccountChangeBody"];
            };
        };
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Account"];
                };
            };
            /** @description A dependency is down. */
            503: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorReply"];
                };
            };
            /** @description The request was not accepted; `error.message` says why. */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorReply"];
                };
            };
        };
    };
    list_tokens: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["TokenList"];
                };
            };
            /** @description A dependency is down. */
            503: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorReply"];
                };
            };
            /** @description The request was not accepted; `error.message` says why. */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorReply"];
                };
            };
        };
    };
    issue_token: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["NewTokenBody"];
            };
        };
        responses: {
            /** @description Successful Response */
            201: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["IssuedCredential"];
                };
            };
            /** @description A dependency is down. */
            503: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorReply"];
                };
            };
            /** @description The request was not accepted; `error.message` says why. */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorReply"];
                };
            };
        };
    };
    revoke_token: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                token_id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            204: {
                headers: {
                    [name: string]: unknown;
                };
                content?: never;
            };
            /** @description A dependency is down. */
            503: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorReply"];
                };
            };
            /** @description The request was not accepted; `error.message` says why. */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorReply"];
                };
            };
        };
    };
    list_workspaces: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["WorkspaceList"];
                };
            };
            /** @description A dependency is down. */
            503: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorReply"];
                };
            };
            /** @description The request was not accepted; `error.message` says why. */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorReply"];
                };
            };
        };
    };
    add_workspace: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["NewWorkspaceBody"];
            };
        };
        responses: {
            /** @description Successful Response */
            201: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["NamedWorkspace"];
                };
            };
            /** @description A dependency is down. */
            503: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorReply"];
                };
            };
            /** @description The request was not accepted; `error.message` says why. */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorReply"];
                };
            };
        };
    };
    remove_workspace: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                workspace_id: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Successful Response */
            204: {
                headers: {
                    [name: string]: unknown;
                };
                content?: never;
            };
            /** @description A dependency is down. */
            503: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorReply"];
                };
            };
            /** @description The request was not accepted; `error.message` says why. */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorReply"];
                };
            };
        };
    };
    rename_workspace: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                workspace_id: string;
            };
            cookie?: never;
        };
        requestBody: {
            content: {
                "application/json": components["schemas"]["WorkspaceChangeBody"];
            };
        };
        responses: {
            /** @description Successful Response */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["NamedWorkspace"];
                };
            };
            /** @description A dependency is down. */
            503: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorReply"];
                };
            };
            /** @description The request was not accepted; `error.message` says why. */
            "4XX": {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ErrorReply"];
                };
            };
        };
    };
}
