import { api, type Schemas } from "@/api/client";

export const deleteDocument = (document_id: string) =>
  api.DELETE("/api/documents/{document_id}", { params: { path: { document_id } } });

export const markDocument = (document_id: string, internal: boolean) =>
  api.PATCH("/api/documents/{document_id}", { params: { path: { document_id } }, body: { internal } });

/** Lets an upload take the place of an earlier one. A new version of an internal file is internal too. */
export async function supersede({ earlier, document_id }: { earlier: Schemas["Namesake"]; document_id: string }) {
  if (earlier.internal) await markDocument(document_id, true);
  await deleteDocument(earlier.document_id);
}
