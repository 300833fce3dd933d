import { Check, Copy } from "lucide-react";
import { Button, IconButton } from "@/ui/Button";
import { ErrorNotice } from "@/ui/Notice";
import type { Copying } from "./copying";

/** `beside` a Send button it is only an icon. */
export function CopyReplyButton({ copying, beside }: { copying: Copying; beside?: boolean }) {
  const words = copying.isCopied ? "Copied" : "Copy reply";
  const common = { icon: copying.isCopied ? Check : Copy, disabled: copying.isBlocked, onClick: copying.copy };
  return (
    <>
      {beside ? (
        <IconButton label={words} {...common} />
      ) : (
        <Button variant="primary" className="grow" hotkey="C" {...common}>
          {words}
        </Button>
      )}
      <span role="status" className="for-screen-readers">
        {copying.isCopied && "The reply was copied."}
      </span>
      <ErrorNotice error={copying.error} />
    </>
  );
}
