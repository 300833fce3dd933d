import { fromNow } from "./format";

export function Time({ at, as = "relative" }: { at: string; as?: "relative" | "date" | "exact" }) {
  const moment = new Date(at);
  const forms = {
    relative: fromNow(moment),
    date: moment.toLocaleDateString(undefined, { dateStyle: "medium" }),
    exact: moment.toLocaleString(undefined, { dateStyle: "medium", timeStyle: "medium" }),
  };
  return (
    <time dateTime={at} title={forms.exact}>
      {forms[as]}
    </time>
  );
}
