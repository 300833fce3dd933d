import clsx from "clsx";
import type { LucideIcon } from "lucide-react";
import type { ComponentProps } from "react";
import { Link } from "react-router";
import styles from "./Button.module.css";
import { Spinner } from "./Loading";

interface Look {
  variant?: "primary" | "plain" | "quiet" | "danger";
  small?: boolean;
  icon?: LucideIcon;
}

function classOf(variant: Look["variant"] = "plain", small = false, extra?: string): string {
  return clsx(styles.button, styles[variant], small && styles.small, extra);
}

export interface ButtonProps extends Look, ComponentProps<"button"> {
  busy?: boolean;
  /** The key that does the same, as a hint. */
  hotkey?: string;
}

export function Button({ variant, small, icon: Icon, busy, hotkey, className, children, ...rest }: ButtonProps) {
  return (
    <button
      type="button"
      className={classOf(variant, small, className)}
      aria-keyshortcuts={hotkey}
      {...rest}
      // `disabled` would drop the keyboard's focus while the work is under way.
      aria-disabled={busy}
      onClick={(event) => {
        // Quick work is over before a double click's second half, which would then act on whatever came next.
        if (busy || (busy !== undefined && event.detail > 1)) event.preventDefault();
        else rest.onClick?.(event);
      }}
    >
      {busy ? <Spinner /> : Icon && <Icon />}
      {children}
      {hotkey && <kbd aria-hidden>{hotkey}</kbd>}
    </button>
  );
}

export function IconButton({ label, ...rest }: ButtonProps & { label: string; icon: LucideIcon }) {
  return <Button variant="quiet" small aria-label={label} title={label} className={styles.square} {...rest} />;
}

export function LinkButton({ variant, small, icon: Icon, children, ...rest }: Look & ComponentProps<typeof Link>) {
  return (
    <Link className={classOf(variant, small)} {...rest}>
      {Icon && <Icon />}
      {children}
    </Link>
  );
}
