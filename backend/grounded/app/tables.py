"""`metadata` with every table in it. A feature that adds tables imports their module here."""

import grounded.accounts.store
import grounded.app.workspaces.store
import grounded.approvals.store
import grounded.audit.store
import grounded.desk.conversations.tables
import grounded.desk.drafts.store
import grounded.desk.feedback.store
import grounded.desk.gaps.store
import grounded.desk.handoffs.store
import grounded.desk.suggestions.store
import grounded.desk.trial.store
import grounded.inbox.tables
import grounded.knowledge.library.job_store
import grounded.knowledge.tables
import grounded.replies.store  # noqa: F401
from grounded.platform.database.schema import OF_THE_SERVER, metadata

__all__ = ["WORKSPACE_TABLES", "metadata"]

WORKSPACE_TABLES = [table for table in metadata.sorted_tables if table.info != OF_THE_SERVER]
