import { Check, TextCursorInput } from "lucide-react";
import { useState } from "react";
import { Button } from "@/ui/Button";
import { Select } from "@/ui/fields";
import { useHotkey } from "@/ui/hotkeys";
import type { Draft } from "./draft";

interface Props {
  chunkId: string;
  /** The request that the passage most likely answers. */
  request: string;
  /** The requests among which the operator may choose another. */
  choices: string[];
  draft: Draft;
  hasHotkey: boolean;
}

export const usingPassage = (chunk_id: string, request: string) =>
  ({ action: "use_passage", chunk_id, request: request || null }) as const;

export function UsePassageButton({ chunkId, request, choices, draft, hasHotkey }: Props) {
  const [chosen = request, choose] = useState<string>();
  const [isUsed, setUsed] = useState(false);

  function use() {
    setUsed(true);
    draft.change(usingPassage(chunkId, chosen));
  }
  useHotkey("U", hasHotkey ? use : undefined);

  const added = isUsed && draft.parts.some(({ sources }) => sources.some(({ chunk_id }) => chunk_id === chunkId));
  return (
    <>
      <Button small icon={added ? Check : TextCursorInput} hotkey={hasHotkey ? "U" : undefined} onClick={use}>
        {added ? "In the reply" : "Use in this reply"}
      </Button>
      {choices.length > 1 && (
        <Select
          label="The request that it answers"
          value={chosen}
          options={Object.fromEntries(choices.map((choice) => [choice, `For: ${choice}`]))}
          onChange={choose}
        />
      )}
    </>
  );
}
