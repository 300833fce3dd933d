import type { Schemas } from "@/api/client";
import { percent } from "@/ui/format";
import type { Tone } from "@/ui/tone";
import styles from "./gaps.module.css";

type Day = Schemas["Day"];

export interface Series {
  name: string;
  field: Exclude<keyof Day, "day">;
  tone: Tone;
}

const sum = (values: number[]) => values.reduce((total, value) => total + value, 0);

const dateOf = ({ day }: Day) =>
  new Date(day).toLocaleDateString(undefined, { day: "numeric", month: "short", timeZone: "UTC" });

/** Stacked bars, one for each day. The legend gives the totals, so the picture is never the only source. */
export function DailyPlot({ title, days, series }: { title: string; days: Day[]; series: Series[] }) {
  const heights = days.map((day) => sum(series.map(({ field }) => day[field])));
  const total = sum(heights);
  // Even, so that the middle line stands at a whole number.
  const top = 2 * Math.ceil(Math.max(1, ...heights) / 2);
  const describe = (day: Day) =>
    `${dateOf(day)}: ${series.map(({ name, field }) => `${name} ${day[field]}`).join(", ")}`;
  const ticks = [days[0], days[Math.floor(days.length / 2)], days.at(-1)];

  return (
    <figure className="card stack">
      <figcaption className="stack">
        <h2>{title}</h2>
        <dl className={styles.legend}>
          {series.map(({ name, field, tone }) => {
            const amount = sum(days.map((day) => day[field]));
            return (
              <div key={field} data-tone={tone}>
                <dt>{name}</dt>
                <dd>
                  {amount.toLocaleString("en")} {total > 0 && <span className="fine">{percent(amount / total)}</span>}
                </dd>
              </div>
            );
          })}
        </dl>
      </figcaption>
      <div
        className={styles.plot}
        role="img"
        aria-label={`By day, in UTC. ${days
          .filter((_, index) => heights[index])
          .map(describe)
          .join("; ")}`}
      >
        <div className={styles.scale}>
          {[top, top / 2, 0].map((value) => (
            <span key={value}>{value}</span>
          ))}
        </div>
        <div className={styles.bars}>
          {days.map((day) => (
            <div key={day.day} title={describe(day)}>
              {series.map(({ field, tone }) => (
                <span key={field} data-tone={tone} style={{ height: `${(100 * day[field]) / top}%` }} />
              ))}
            </div>
          ))}
        </div>
        <div className={styles.dates}>
          {ticks.map((day, index) => (
            <span key={index}>{day && dateOf(day)}</span>
          ))}
        </div>
      </div>
    </figure>
  );
}
