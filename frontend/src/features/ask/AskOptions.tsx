import { SlidersHorizontal } from "lucide-react";
import { useState } from "react";
import type { Schemas } from "@/api/client";
import { Button } from "@/ui/Button";
import { Dialog } from "@/ui/Dialog";
import { Checkbox, Field, Select } from "@/ui/fields";
import { useStored } from "@/ui/stored";

type Options = Pick<Schemas["AskBody"], "quote_only" | "rerank" | "strictness">;

const AS_SET = "As the server is set";

function useStoredOptions(): [Options, (changes: Options) => void] {
  const [stored, store] = useStored(localStorage, "ask-options");
  const options = JSON.parse(stored ?? "{}") as Options;
  return [options, (changes) => store(JSON.stringify({ ...options, ...changes }))];
}

export function useAskOptions(): Options {
  return useStoredOptions()[0];
}

export function AskOptionsButton() {
  const [options, change] = useStoredOptions();
  const [open, setOpen] = useState(false);
  const changed = Object.keys(options).length;
  return (
    <>
      <Button small variant="quiet" icon={SlidersHorizontal} onClick={() => setOpen(true)}>
        Options{changed > 0 && ` (${changed})`}
      </Button>
      {open && (
        <Dialog title="Options for your questions" onClose={() => setOpen(false)}>
          <div className="stack">
            <Checkbox checked={!!options.quote_only} onChange={(only) => change({ quote_only: only || undefined })}>
              Quote the documents, without the model’s wording
            </Checkbox>
            <Field label="Reranking" hint="The cross-encoder reorders the best passages. It takes a little longer.">
              <Select
                label="Reranking"
                value={String(options.rerank ?? "")}
                options={{ "": AS_SET, true: "On", false: "Off" }}
                onChange={(value) => change({ rerank: value === "" ? undefined : value === "true" })}
              />
            </Field>
            <Field label="Strictness" hint="A stricter verdict answers less, and is wrong less often.">
              <Select
                label="Strictness"
                value={options.strictness ?? ""}
                options={{ "": AS_SET, strict: "Strict", balanced: "Balanced", lenient: "Lenient" }}
                onChange={(value) => change({ strictness: value || undefined })}
              />
            </Field>
            <p className="fine">These hold in this browser until you change them.</p>
          </div>
        </Dialog>
      )}
    </>
  );
}
