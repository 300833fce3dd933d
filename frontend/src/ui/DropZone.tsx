import { Upload } from "lucide-react";
import { useEffect, useEffectEvent, useState } from "react";
import styles from "./DropZone.module.css";

/** Makes the whole window take dropped files, and says so while they are dragged over it. */
export function DropZone({ children, onDrop }: { children: string; onDrop: (dropped: DataTransfer) => void }) {
  const [dragging, setDragging] = useState(false);

  const onDrag = useEffectEvent((event: DragEvent) => {
    if (!event.dataTransfer?.types.includes("Files")) return;
    event.preventDefault();
    const leftWindow = event.type === "dragleave" && event.relatedTarget === null;
    setDragging(event.type !== "drop" && !leftWindow);
    if (event.type === "drop") onDrop(event.dataTransfer);
  });

  useEffect(() => {
    const listening = new AbortController();
    for (const type of ["dragover", "dragleave", "drop"] as const) {
      window.addEventListener(type, (event) => onDrag(event), { signal: listening.signal });
    }
    return () => listening.abort();
  }, []);

  if (!dragging) return null;
  return (
    <div className={styles.overlay}>
      <Upload /> {children}
    </div>
  );
}
