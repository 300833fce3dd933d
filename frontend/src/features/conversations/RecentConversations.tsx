import { Link } from "react-router";
import { Time } from "@/ui/Time";
import { StatusBadge } from "@/ui/verdicts";
import { useConversations } from "./conversations";
import styles from "./RecentConversations.module.css";

const SHOWN = 5;

export function RecentConversations() {
  const recent = useConversations("", SHOWN).data?.pages[0]?.items ?? [];
  if (recent.length === 0) return null;
  return (
    <section className="stack-tight">
      <h2 className="eyebrow">Recent</h2>
      <ul className="stack-tight">
        {recent.map(({ id, title, verdict, updated_at, ...rest }) => (
          <li key={id} className={styles.item}>
            <Link to={`/c/${id}`}>
              <span className="grow truncate">{title}</span>
              {verdict && <StatusBadge of={{ ...rest, verdict }} />}
              <span className="fine">
                <Time at={updated_at} />
              </span>
            </Link>
          </li>
        ))}
      </ul>
    </section>
  );
}
