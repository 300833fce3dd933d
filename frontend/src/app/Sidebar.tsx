import { Keyboard, LogOut, SquarePen, SunMoon, UserRound } from "lucide-react";
import { useState } from "react";
import { Link, NavLink, useNavigate } from "react-router";
import { amount, useCounts } from "@/api/counts";
import { holds, useSession } from "@/api/session";
import { useSignOut } from "@/features/accounts/signingIn";
import { HealthDialog, useHealthSummary } from "@/features/health/Health";
import { Switcher } from "@/features/workspaces/Switcher";
import { Badge } from "@/ui/Badge";
import { IconButton } from "@/ui/Button";
import { useHotkey } from "@/ui/hotkeys";
import { ErrorNotice } from "@/ui/Notice";
import { DESTINATIONS, type Destination } from "./destinations";
import { KeysDialog } from "./KeysDialog";
import styles from "./Shell.module.css";
import { useTheme } from "./theme";

export function Sidebar() {
  const session = useSession().data;
  const navigate = useNavigate();
  useHotkey("N", () => void navigate("/new"));

  return (
    <header className={styles.sidebar}>
      <p className={styles.brand}>
        <img src="/favicon.svg" alt="" width={22} height={22} />
        <span>Grounded Support</span>
      </p>
      <Switcher className={styles.item} />
      <nav aria-label="Pages" className={styles.nav}>
        <Link to="/new" className={styles.newQuestion} aria-keyshortcuts="N">
          <SquarePen /> <span className="grow">New question</span> <kbd aria-hidden>N</kbd>
        </Link>
        {Object.entries(DESTINATIONS).map(([group, destinations]) => (
          <div key={group} role="group" aria-label={group}>
            <p className="eyebrow" aria-hidden>
              {group}
            </p>
            {destinations.map((each) => holds(session?.caller, each.role) && <PageLink key={each.path} {...each} />)}
          </div>
        ))}
      </nav>
      <Footer />
    </header>
  );
}

function PageLink({ name, path, icon: Icon, hotkey, count }: Destination) {
  const counts = useCounts().data;
  const waiting = counts && count?.(counts);
  const navigate = useNavigate();
  useHotkey(hotkey, () => void navigate(path));
  return (
    <NavLink to={path} className={styles.item} title={hotkey ? `${name} (${hotkey})` : name}>
      <Icon /> <span className="grow">{name}</span> {!!waiting && <Badge tone="accent">{amount(waiting)}</Badge>}
    </NavLink>
  );
}

function Footer() {
  const session = useSession().data;
  const health = useHealthSummary();
  const signOut = useSignOut();
  const [theme, setTheme] = useTheme();
  const [dialog, setDialog] = useState<"health" | "keys">();
  const close = () => setDialog(undefined);
  useHotkey("?", () => setDialog("keys"));

  function switchTheme() {
    const isDark = theme === "system" ? matchMedia("(prefers-color-scheme: dark)").matches : theme === "dark";
    setTheme(isDark ? "light" : "dark");
  }

  return (
    <div className={styles.footer}>
      <ErrorNotice error={signOut.error} />
      <button
        type="button"
        className={styles.item}
        aria-label={`Health: ${health.words}`}
        onClick={() => setDialog("health")}
      >
        <i className={styles.light} data-tone={health.tone} />
        <span className="truncate">{health.words}</span>
      </button>
      {session?.accounts_exist && (
        <p className={styles.item} title={session.caller?.role}>
          <UserRound /> <span className="truncate">{session.caller?.name}</span>
          <span className="fine">{session.caller?.role}</span>
        </p>
      )}
      <div className={styles.tools}>
        <IconButton label="Switch between light and dark" icon={SunMoon} onClick={switchTheme} />
        <IconButton label="Keys" icon={Keyboard} onClick={() => setDialog("keys")} />
        {session?.accounts_exist && <IconButton label="Sign out" icon={LogOut} onClick={() => signOut.mutate()} />}
      </div>
      {dialog === "health" && <HealthDialog onClose={close} />}
      {dialog === "keys" && <KeysDialog onClose={close} />}
    </div>
  );
}
