import { LoaderCircle } from "lucide-react";
import styles from "./feedback.module.css";

export function Spinner() {
  return <LoaderCircle className={styles.spinner} />;
}

export function Loading({ children = "Loading…" }: { children?: string }) {
  return (
    <p className={styles.loading}>
      <Spinner /> {children}
    </p>
  );
}
