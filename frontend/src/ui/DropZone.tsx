import { Upload } from "lucide-react";
import { useState } from "react";
import styles from "./DropZone.module.css";
import { useWindowEvent } from "./useWindowEvent";

/** Makes the whole window take dropped files, and says so while they are dragged over it. */
export function DropZone({ children, onDrop }: { children: string; onDrop: (dropped: DataTransfer) => void }) {
  const [dragging, setDragging] = useState(false);

  function onDrag(event: DragEvent) {
    if (!event.dataTransfer?.types.includes("Files")) return;
    event.preventDefault();
    const leftWindow = event.type === "dragleave" && event.relatedTarget === null;
    setDragging(event.type !== "drop" && !leftWindow);
    if (event.type === "drop") onDrop(event.dataTransfer);
  }
  useWindowEvent("dragover", onDrag);
  useWindowEvent("dragleave", onDrag);
  useWindowEvent("drop", onDrag);

  if (!dragging) return null;
  return (
    <div className={styles.overlay}>
      <Upload /> {children}
    </div>
  );
}
