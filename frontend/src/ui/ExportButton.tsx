import { Download } from "lucide-react";
import type { operations } from "@/api/schema";
import { downloadAddress } from "@/api/workspace";
import { LinkButton } from "./Button";

interface Props {
  name: operations["export_csv"]["parameters"]["path"]["name"];
  days?: number;
  small?: boolean;
}

export function ExportButton({ name, days, small }: Props) {
  const address = downloadAddress(`/api/exports/${name}.csv${days ? `?days=${days}` : ""}`);
  return (
    <LinkButton small={small} icon={Download} to={address} reloadDocument download>
      Export {name === "handoffs" ? "hand-offs" : name}
    </LinkButton>
  );
}
