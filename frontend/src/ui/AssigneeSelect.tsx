import { useQuery } from "@tanstack/react-query";
import { api, bodyOf } from "@/api/client";
import { Select } from "./fields";

interface Props {
  value: string | null;
  onChange: (assignee: string | null) => void;
}

export function AssigneeSelect({ value, onChange }: Props) {
  const team = useQuery({ queryKey: ["assignees"], queryFn: () => bodyOf(api.GET("/api/assignees")) });
  // Whoever has it now may have left the team.
  const names = [...(team.data?.items ?? []), ...(value ? [value] : [])];
  const options = { "": "Unassigned", ...Object.fromEntries(names.map((name) => [name, name])) };
  return (
    <Select<string>
      label="Assignee"
      value={value ?? ""}
      options={options}
      onChange={(name) => onChange(name || null)}
    />
  );
}
