import { X } from "lucide-react";
import { useId, useLayoutEffect, useRef, type ReactNode } from "react";
import { Button, IconButton } from "./Button";
import styles from "./Dialog.module.css";
import { ErrorNotice } from "./Notice";

interface DialogProps {
  title: string;
  /** A sheet fills the window's height at its right edge. */
  shape?: "box" | "wide" | "sheet";
  onClose: () => void;
  children: ReactNode;
}

/** Open for as long as it is rendered. The native element traps focus and gives it back. */
export function Dialog({ title, shape = "box", onClose, children }: DialogProps) {
  const ref = useRef<HTMLDialogElement>(null);
  const titleId = useId();

  useLayoutEffect(() => {
    const dialog = ref.current;
    dialog?.showModal();
    const first = (selector: string) => dialog?.querySelector<HTMLElement>(selector);
    (first(":is(input, textarea):invalid") ?? first("input, textarea, select, [type=submit]"))?.focus();
    return () => dialog?.close();
  }, []);

  return (
    <dialog
      ref={ref}
      className={styles.dialog}
      data-shape={shape}
      aria-labelledby={titleId}
      onCancel={(event) => {
        event.preventDefault();
        event.stopPropagation();
        onClose();
      }}
      onMouseDown={(event) => {
        // Only a sheet closes at a click outside: a box may hold typed text.
        if (shape === "sheet" && event.target === event.currentTarget) onClose();
      }}
    >
      <div className={styles.header}>
        <h2 id={titleId} className="grow truncate">
          {title}
        </h2>
        <IconButton label="Close" icon={X} onClick={onClose} />
      </div>
      <div className={styles.body} tabIndex={shape === "sheet" ? 0 : undefined}>
        {children}
      </div>
    </dialog>
  );
}

interface FormDialogProps extends DialogProps {
  action: string;
  danger?: boolean;
  /** The request that the action makes. */
  progress?: { isPending: boolean; error: Error | null };
  onSubmit: () => void;
}

export function FormDialog({ action, danger, progress, onSubmit, children, ...dialog }: FormDialogProps) {
  return (
    <Dialog {...dialog}>
      <form
        className="stack"
        onSubmit={(event) => {
          event.preventDefault();
          if (!progress?.isPending) onSubmit();
        }}
        onKeyDown={(event) => {
          if (event.key === "Enter" && (event.ctrlKey || event.metaKey)) event.currentTarget.requestSubmit();
        }}
      >
        {children}
        <ErrorNotice error={progress?.error} />
        <div className={styles.actions}>
          <Button onClick={dialog.onClose}>Cancel</Button>
          <Button type="submit" variant={danger ? "danger" : "primary"} busy={progress?.isPending}>
            {action}
          </Button>
        </div>
      </form>
    </Dialog>
  );
}
