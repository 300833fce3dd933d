import { QueryClientProvider } from "@tanstack/react-query";
import { useState } from "react";
import { createQueryClient } from "@/api/queries";
import { useSession } from "@/api/session";
import { SignInPage } from "@/features/accounts/SignInPage";
import { useAnotherPerson } from "@/features/accounts/signingIn";
import { AskingProvider } from "@/features/ask/asking";
import { InWorkspace } from "@/features/workspaces/InWorkspace";
import { Loaded } from "@/ui/Loaded";
import { Page } from "@/ui/Page";
import { Shell } from "./Shell";
import { useTheme } from "./theme";

export function App() {
  const [queryClient] = useState(createQueryClient);
  useTheme();
  return (
    <QueryClientProvider client={queryClient}>
      <SignedIn />
    </QueryClientProvider>
  );
}

function SignedIn() {
  const session = useSession();
  const isAnotherPerson = useAnotherPerson(session.data);
  if (session.isPending) return null;
  if (!session.data) {
    return (
      <main>
        <Page title="No connection" lede="The workbench could not start.">
          <Loaded query={session}>{() => null}</Loaded>
        </Page>
      </main>
    );
  }
  if (!session.data.caller) return <SignInPage session={session.data} />;
  if (isAnotherPerson) return null;
  return (
    <InWorkspace>
      <AskingProvider>
        <Shell />
      </AskingProvider>
    </InWorkspace>
  );
}
