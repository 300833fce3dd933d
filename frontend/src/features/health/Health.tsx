import { useQuery } from "@tanstack/react-query";
import { api, bodyOf, type Schemas } from "@/api/client";
import { Badge } from "@/ui/Badge";
import { Dialog } from "@/ui/Dialog";
import { inWords } from "@/ui/format";
import { Loaded } from "@/ui/Loaded";
import type { Tone } from "@/ui/tone";

const POLL_MS = 15_000;
const POLL_WHILE_LOADING_MS = 2_000;

const STATES: Record<Schemas["Dependency"]["status"], [string, Tone]> = {
  ok: ["Working", "good"],
  loading: ["Loading", "accent"],
  off: ["Off", "neutral"],
  down: ["Down", "bad"],
};

function useHealth() {
  return useQuery({
    queryKey: ["health"],
    queryFn: () => bodyOf(api.GET("/health")),
    refetchInterval: ({ state }) =>
      Object.values(state.data?.dependencies ?? {}).some(({ status }) => status === "loading")
        ? POLL_WHILE_LOADING_MS
        : POLL_MS,
  });
}

/** The state of the whole in a few words, naming the part that is at fault. */
export function useHealthSummary(): { words: string; tone: Tone } {
  const { data, isError } = useHealth();
  if (isError) return { words: "No connection", tone: "bad" };
  if (!data) return { words: "Checking…", tone: "neutral" };
  for (const status of ["down", "loading"] as const) {
    const names = Object.keys(data.dependencies).filter((name) => data.dependencies[name]?.status === status);
    const subject = names.length > 1 ? `${names.length} parts are` : `${inWords(names[0] ?? "")} is`;
    if (names.length > 0) return { words: `${subject} ${status}`, tone: status === "down" ? "caution" : "accent" };
  }
  // Only a member of the workspace is told which part it is.
  if (data.status === "degraded") return { words: "Something is down", tone: "caution" };
  return { words: "All working", tone: "good" };
}

/** A remedy has its commands in backticks, as the terminal shows it. */
const withCommands = (text: string) =>
  text.split("`").map((piece, index) => (index % 2 ? <code key={index}>{piece}</code> : piece));

export function HealthDialog({ onClose }: { onClose: () => void }) {
  const health = useHealth();
  return (
    <Dialog title="Health" onClose={onClose}>
      <Loaded query={health}>
        {({ dependencies }) => (
          <ul className="stack">
            {Object.entries(dependencies).map(([name, { status, detail }]) => (
              <li key={name}>
                <div className="row">
                  <strong className="grow">{inWords(name)}</strong>
                  <Badge tone={STATES[status][1]}>{STATES[status][0]}</Badge>
                </div>
                <p className="soft">{withCommands(detail)}</p>
              </li>
            ))}
          </ul>
        )}
      </Loaded>
    </Dialog>
  );
}
