import { Dialog } from "@/ui/Dialog";
import { Checkbox } from "@/ui/fields";
import { HOTKEYS, useHotkeysEnabled } from "@/ui/hotkeys";
import { Section } from "@/ui/Page";
import { Facts } from "@/ui/Table";
import styles from "./Shell.module.css";

/** These belong to a text box or to the clipboard, so they are not hotkeys. */
const OTHER_KEYS = {
  "Ctrl+V": "Paste the next ticket, from any page",
  Enter: "Ask, or open a ticket",
  "Ctrl+Enter": "Copy or send while editing; submit a dialog",
};

const SYMBOLS: Record<string, string> = { ArrowLeft: "←", ArrowRight: "→" };

function Keys({ title, keys }: { title: string; keys: Record<string, string> }) {
  return (
    <Section title={title}>
      <Facts
        of={Object.fromEntries(
          Object.entries(keys).map(([key, does]) => [does, <kbd key={key}>{SYMBOLS[key] ?? key}</kbd>]),
        )}
      />
    </Section>
  );
}

export function KeysDialog({ onClose }: { onClose: () => void }) {
  const [enabled, setEnabled] = useHotkeysEnabled();
  return (
    <Dialog title="Keys" shape="wide" onClose={onClose}>
      <div className="stack-loose">
        <Checkbox checked={enabled} onChange={setEnabled}>
          Use single keys as shortcuts
        </Checkbox>
        <div className={styles.keys}>
          {Object.entries({ ...HOTKEYS, "Pasting and typing": OTHER_KEYS }).map(([title, keys]) => (
            <Keys key={title} title={title} keys={keys} />
          ))}
        </div>
      </div>
    </Dialog>
  );
}
