import { useMutation } from "@tanstack/react-query";
import { FolderOpen } from "lucide-react";
import type { ReactNode } from "react";
import { api } from "@/api/client";
import { useCan } from "@/api/session";
import { Button } from "@/ui/Button";
import { EmptyState } from "@/ui/EmptyState";
import { ErrorNotice } from "@/ui/Notice";

/** `children` is a way to add files, where the page has none of its own. */
export function NoDocuments({ children }: { children?: ReactNode }) {
  const canAdd = useCan("admin");
  const loading = useMutation({ mutationFn: () => api.POST("/api/ingest") });
  const actions = (
    <>
      {children}
      <Button busy={loading.isPending} onClick={() => loading.mutate()}>
        Load the fictional samples
      </Button>
    </>
  );
  return (
    <>
      <EmptyState icon={FolderOpen} title="No documents yet" action={canAdd && actions}>
        Answers come only from your documents.{" "}
        {canAdd ? (
          <>
            Add files, or run <code>grounded ingest</code> on a folder or a help centre.
          </>
        ) : (
          "Ask an admin to add some."
        )}
      </EmptyState>
      <ErrorNotice error={loading.error} />
    </>
  );
}
