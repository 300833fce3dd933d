import { useMutation } from "@tanstack/react-query";
import { LogIn } from "lucide-react";
import { useState } from "react";
import type { Schemas } from "@/api/client";
import { Button } from "@/ui/Button";
import { Field } from "@/ui/fields";
import { ErrorNotice } from "@/ui/Notice";
import { PageTitle } from "@/ui/Page";
import { goToProvider, signIn } from "./signingIn";
import styles from "./SignInPage.module.css";

export function SignInPage({ session }: { session: Schemas["Session"] }) {
  return (
    <main className={styles.screen}>
      <PageTitle>Sign in</PageTitle>
      <div className={styles.form}>
        <img src="/favicon.svg" alt="" width={36} height={36} />
        <h1>Sign in to Grounded Support</h1>
        {session.single_sign_on && (
          <Button variant="primary" icon={LogIn} autoFocus onClick={goToProvider}>
            Use single sign-on
          </Button>
        )}
        {session.passwords && <PasswordForm isOnlyWay={!session.single_sign_on} />}
      </div>
    </main>
  );
}

function PasswordForm({ isOnlyWay }: { isOnlyWay: boolean }) {
  const [name, setName] = useState("");
  const [password, setPassword] = useState("");
  const signingIn = useMutation({ mutationFn: signIn });

  return (
    <form
      className="stack"
      onSubmit={(event) => {
        event.preventDefault();
        signingIn.mutate({ name, password });
      }}
    >
      <Field label="Name">
        <input
          required
          autoFocus={isOnlyWay}
          autoComplete="username"
          value={name}
          onChange={(event) => setName(event.target.value)}
        />
      </Field>
      <Field label="Password">
        <input
          required
          type="password"
          autoComplete="current-password"
          value={password}
          onChange={(event) => setPassword(event.target.value)}
        />
      </Field>
      <ErrorNotice error={signingIn.error} />
      <Button type="submit" variant={isOnlyWay ? "primary" : "plain"} busy={signingIn.isPending}>
        Sign in
      </Button>
      <p className="fine">No account, or a forgotten password? Ask an admin of this server.</p>
    </form>
  );
}
