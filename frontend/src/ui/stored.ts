import { useSyncExternalStore } from "react";

const listeners = new Set<() => void>();

function subscribe(listener: () => void): () => void {
  listeners.add(listener);
  return () => listeners.delete(listener);
}

/** Text kept in the browser, and shared by every component that names the same key. Null removes it. */
export function useStored(storage: Storage, key: string): [string | null, (value: string | null) => void] {
  const value = useSyncExternalStore(subscribe, () => storage.getItem(key));

  function store(next: string | null) {
    if (next === null) storage.removeItem(key);
    else storage.setItem(key, next);
    listeners.forEach((listener) => listener());
  }

  return [value, store];
}

/** A yes-or-no choice that this browser remembers. */
export function usePreference(name: string, byDefault: boolean): [boolean, (value: boolean) => void] {
  const [value, store] = useStored(localStorage, name);
  return [value === null ? byDefault : value === "true", (next) => store(String(next))];
}

export function forgetStored(storage: Storage, keyPrefix: string) {
  for (const key of Object.keys(storage)) {
    if (key.startsWith(keyPrefix)) storage.removeItem(key);
  }
}
