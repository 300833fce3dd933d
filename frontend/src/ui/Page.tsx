import type { ReactNode } from "react";
import { useSeveralWorkspaces } from "@/api/session";
import styles from "./layout.module.css";

export function PageTitle({ children }: { children: string }) {
  const workspace = useSeveralWorkspaces()?.current.name;
  return <title>{[children, workspace, "Grounded Support"].filter(Boolean).join(" · ")}</title>;
}

interface PageProps {
  title: string;
  lede: string;
  actions?: ReactNode;
  children: ReactNode;
}

export function Page({ title, lede, actions, children }: PageProps) {
  return (
    <div className={styles.page}>
      <PageTitle>{title}</PageTitle>
      <header className={styles.pageHeader}>
        <div className="grow">
          <h1>{title}</h1>
          <p className="soft">{lede}</p>
        </div>
        <div className="row wrap">{actions}</div>
      </header>
      {children}
    </div>
  );
}

export function Section({ title, action, children }: { title: string; action?: ReactNode; children: ReactNode }) {
  return (
    <section className={styles.section}>
      <div className="row">
        <h3 className="eyebrow grow">{title}</h3>
        {action}
      </div>
      {children}
    </section>
  );
}
