import { Braces } from "lucide-react";
import { useState } from "react";
import { useCan, useSession, useSeveralWorkspaces } from "@/api/session";
import { Accounts } from "@/features/accounts/Accounts";
import { OwnPasswordButton } from "@/features/accounts/passwords";
import { Tokens } from "@/features/accounts/Tokens";
import { Channels } from "@/features/inbox/Channels";
import { TemplateEditor } from "@/features/reply/TemplateEditor";
import { Workspaces } from "@/features/workspaces/Workspaces";
import { LinkButton } from "@/ui/Button";
import { Segmented } from "@/ui/fields";
import { Page, Section } from "@/ui/Page";
import { THEMES, useTheme } from "./theme";

export function SettingsPage() {
  const isAdmin = useCan("admin");
  const isOperator = useCan("operator");
  const hasAccount = useSession().data?.accounts_exist;
  const { passwords, server_admin } = useSession().data ?? {};
  const managesWorkspaces = useSeveralWorkspaces() && server_admin;
  const [theme, setTheme] = useTheme();
  const [view, setView] = useState("template");
  const views: Record<string, string> = {
    template: "Reply template",
    ...(isOperator && { channels: "Channels" }),
    ...(isAdmin && { accounts: "Accounts" }),
    ...(hasAccount && { tokens: "API tokens" }),
    ...(managesWorkspaces && { workspaces: "Workspaces" }),
    personal: "Personal",
  };

  const apiDocs = (
    <LinkButton icon={Braces} to={`${location.origin}/docs`} target="_blank" reloadDocument>
      API reference
    </LinkButton>
  );
  return (
    <Page title="Settings" lede="The team’s reply template, who may do what, and your own choices." actions={apiDocs}>
      <Segmented label="Settings" value={view} options={views} onChange={setView} />
      {view === "template" && <TemplateEditor />}
      {view === "channels" && <Channels />}
      {view === "accounts" && <Accounts />}
      {view === "tokens" && <Tokens />}
      {view === "workspaces" && <Workspaces />}
      {view === "personal" && (
        <div className="stack-loose">
          <Section title="Theme in this browser">
            <Segmented label="Theme" value={theme} options={THEMES} onChange={setTheme} />
          </Section>
          {hasAccount && passwords && (
            <Section title="Password">
              <div>
                <OwnPasswordButton />
              </div>
            </Section>
          )}
        </div>
      )}
    </Page>
  );
}
