import { useState, type ReactNode } from "react";
import { useHotkey } from "./hotkeys";
import styles from "./Review.module.css";

interface Props<Item> {
  label: string;
  items: Item[];
  idOf: (item: Item) => string;
  /** Where to start, if not at the top. */
  first?: Item;
  row: (item: Item) => ReactNode;
  /** The open item. `open` moves on to another. */
  children: (item: Item, open: (other: Item | undefined) => void) => ReactNode;
}

/** A list beside its open item, to be worked through by keyboard. When that item leaves, the next takes its place. */
export function Review<Item>({ label, items, idOf, first, row, children }: Props<Item>) {
  const [opened, setOpened] = useState<{ id: string; index: number }>();
  const fallback = opened ? items[Math.min(opened.index, items.length - 1)] : (first ?? items[0]);
  const current = items.find((item) => idOf(item) === opened?.id) ?? fallback;
  const index = current ? items.indexOf(current) : 0;
  const open = (item: Item | undefined) => item && setOpened({ id: idOf(item), index: items.indexOf(item) });
  // Held by its id, so that a list which is sorted anew cannot put another item under the reader's key.
  if (current && (idOf(current) !== opened?.id || index !== opened.index)) open(current);
  useHotkey("J", () => open(items[index + 1]));
  useHotkey("K", () => open(items[index - 1]));

  return (
    <div className={styles.split}>
      <h2 className="for-screen-readers">{label}</h2>
      <ul className={styles.list} aria-label={label}>
        {items.map((item) => (
          <li key={idOf(item)}>
            <button
              type="button"
              aria-current={item === current}
              ref={item === current ? keepInView : undefined}
              onClick={() => open(item)}
            >
              {row(item)}
            </button>
          </li>
        ))}
      </ul>
      {current && children(current, open)}
    </div>
  );
}

function keepInView(row: HTMLElement | null) {
  const list = row?.closest("ul");
  if (!row || !list) return;
  const lowest = row.offsetTop + row.offsetHeight - list.clientHeight;
  list.scrollTop = Math.min(row.offsetTop, Math.max(list.scrollTop, lowest));
}
