import { useMutation, useQuery } from "@tanstack/react-query";
import { Mailbox, PlugZap } from "lucide-react";
import { api, bodyOf, type Schemas } from "@/api/client";
import { LIVE_MS } from "@/api/queries";
import { useCan } from "@/api/session";
import { Badge } from "@/ui/Badge";
import { Button } from "@/ui/Button";
import { EmptyState } from "@/ui/EmptyState";
import { inWords } from "@/ui/format";
import { Loaded } from "@/ui/Loaded";
import { ErrorNotice, Notice } from "@/ui/Notice";
import { Time } from "@/ui/Time";

export const HOW_TO_CONNECT = (
  <>
    To connect a mailbox or Zendesk, describe it in a TOML file, name that file in <code>GROUNDED_CHANNELS_FILE</code>{" "}
    and restart. Any other system can post to <code>/api/inbox</code>. <code>docs/inbox.md</code> has examples.
  </>
);

function useChannels() {
  return useQuery({
    queryKey: ["channels"],
    queryFn: () => bodyOf(api.GET("/api/channels")),
    refetchInterval: LIVE_MS,
  });
}

/** An empty Inbox must not pass for a quiet day when its mailbox cannot be read. */
export function ChannelProblems() {
  return useChannels().data?.items.map(
    ({ name, problem }) =>
      problem && (
        <Notice key={name} tone="caution">
          The channel {name} is not working, and will catch up when it is. {problem}
        </Notice>
      ),
  );
}

export function Channels() {
  return (
    <Loaded query={useChannels()}>
      {({ items }) =>
        items.length === 0 ? (
          <EmptyState icon={Mailbox} title="No channel is connected">
            {HOW_TO_CONNECT}
          </EmptyState>
        ) : (
          <div className="tiles">
            {items.map((channel) => (
              <Channel key={channel.name} {...channel} />
            ))}
          </div>
        )
      }
    </Loaded>
  );
}

function Channel({ name, kind, polled_at, problem }: Schemas["ChannelState"]) {
  const canTest = useCan("admin");
  const test = useMutation({
    mutationFn: () => bodyOf(api.POST("/api/channels/{name}/test", { params: { path: { name } } })),
  });
  return (
    <article className="card stack" aria-label={`Channel: ${name}`}>
      <div className="row">
        <h2>{name}</h2>
        <span className="soft grow">{inWords(kind)}</span>
        {polled_at && <Badge tone={problem ? "bad" : "good"}>{problem ? "Down" : "Working"}</Badge>}
      </div>
      <p className="soft">
        {polled_at ? (
          <>
            Last tried <Time at={polled_at} />. {problem}
          </>
        ) : (
          "It has not been read yet."
        )}
      </p>
      {test.data && <Notice tone={test.data.status === "ok" ? "good" : "bad"}>{test.data.detail}</Notice>}
      <ErrorNotice error={test.error} />
      {canTest && (
        <div className="row">
          <Button small icon={PlugZap} busy={test.isPending} onClick={() => test.mutate()}>
            Test
          </Button>
          <span className="fine">It signs in, and sends nothing.</span>
        </div>
      )}
    </article>
  );
}
