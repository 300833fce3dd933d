import type { LucideIcon } from "lucide-react";
import type { ReactNode } from "react";
import styles from "./feedback.module.css";

interface Props {
  icon: LucideIcon;
  title: string;
  /** What to do next. */
  children: ReactNode;
  action?: ReactNode;
}

export function EmptyState({ icon: Icon, title, children, action }: Props) {
  return (
    <div className={styles.empty}>
      <span className={styles.emptyIcon}>
        <Icon />
      </span>
      <strong>{title}</strong>
      <p className="soft">{children}</p>
      {action && <div className="row wrap">{action}</div>}
    </div>
  );
}
