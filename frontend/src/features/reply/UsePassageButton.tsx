import { useMutation } from "@tanstack/react-query";
import { Check, TextCursorInput } from "lucide-react";
import { useEffect, useRef } from "react";
import { api, bodyOf } from "@/api/client";
import { Button } from "@/ui/Button";
import { useHotkey } from "@/ui/hotkeys";
import { ErrorNotice } from "@/ui/Notice";
import { withPassage, type Draft } from "./draft";

interface Props {
  chunkId: string;
  /** The request that the passage answers. */
  request: string;
  draft: Draft;
  hasHotkey: boolean;
}

export function UsePassageButton({ chunkId, request, draft, hasHotkey }: Props) {
  // The operator may type while the passage is fetched, and those words must not be lost.
  const latest = useRef(draft);
  useEffect(() => {
    latest.current = draft;
  });

  const adding = useMutation({
    async mutationFn() {
      const [{ text }, template] = await Promise.all([
        bodyOf(api.GET("/api/passages/{chunk_id}/reply", { params: { path: { chunk_id: chunkId } } })),
        bodyOf(api.GET("/api/template")),
      ]);
      const now = latest.current;
      if (!now.text.includes(text)) now.setText(withPassage(now.text, text, request, template));
      return text;
    },
  });
  useHotkey("U", hasHotkey ? adding.mutate : undefined);

  const added = adding.data?.split("\n\n").every((paragraph) => draft.text.includes(paragraph));
  return (
    <>
      <Button
        small
        icon={added ? Check : TextCursorInput}
        hotkey={hasHotkey ? "U" : undefined}
        busy={adding.isPending}
        onClick={() => adding.mutate()}
      >
        {added ? "In the reply" : "Use in this reply"}
      </Button>
      <ErrorNotice error={adding.error} />
    </>
  );
}
