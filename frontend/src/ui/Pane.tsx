import * as Tabs from "@radix-ui/react-tabs";
import type { ReactNode } from "react";
import styles from "./layout.module.css";

interface PaneProps {
  title: string;
  actions?: ReactNode;
  footer?: ReactNode;
  children: ReactNode;
}

/** One column of the main screen. Its body scrolls between a fixed bar and footer. */
export function Pane({ title, actions, footer, children }: PaneProps) {
  return (
    <section className={styles.pane} aria-label={title}>
      <div className={styles.paneBar}>
        <h2 className="grow">{title}</h2>
        {actions}
      </div>
      <div className={styles.paneBody}>{children}</div>
      {footer && <div className={styles.paneFooter}>{footer}</div>}
    </section>
  );
}

interface TabbedPaneProps<Name extends string> {
  title: string;
  tabs: Record<Name, ReactNode>;
  current: Name;
  onChange: (name: Name) => void;
}

export function TabbedPane<Name extends string>({ title, tabs, current, onChange }: TabbedPaneProps<Name>) {
  return (
    <Tabs.Root asChild value={current} onValueChange={(name) => onChange(name as Name)}>
      <section className={styles.pane} data-shaded aria-label={title}>
        <h2 className="for-screen-readers">{title}</h2>
        <Tabs.List className={styles.tabs} aria-label={title}>
          {Object.keys(tabs).map((name) => (
            <Tabs.Trigger key={name} value={name}>
              {name}
            </Tabs.Trigger>
          ))}
        </Tabs.List>
        <Tabs.Content key={current} value={current} className={styles.paneBody}>
          {tabs[current]}
        </Tabs.Content>
      </section>
    </Tabs.Root>
  );
}
