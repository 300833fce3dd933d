import { useMutation } from "@tanstack/react-query";
import { useState } from "react";
import { Button } from "@/ui/Button";
import { Field } from "@/ui/fields";
import { ErrorNotice } from "@/ui/Notice";
import { PageTitle } from "@/ui/Page";
import { signIn } from "./signingIn";
import styles from "./SignInPage.module.css";

export function SignInPage() {
  const [name, setName] = useState("");
  const [password, setPassword] = useState("");
  const signingIn = useMutation({ mutationFn: signIn });

  return (
    <main className={styles.screen}>
      <PageTitle>Sign in</PageTitle>
      <form
        className={styles.form}
        onSubmit={(event) => {
          event.preventDefault();
          signingIn.mutate({ name, password });
        }}
      >
        <img src="/favicon.svg" alt="" width={36} height={36} />
        <h1>Sign in to Grounded Support</h1>
        <Field label="Name">
          <input required autoFocus autoComplete="username" value={name} onChange={(e) => setName(e.target.value)} />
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
        <Button type="submit" variant="primary" busy={signingIn.isPending}>
          Sign in
        </Button>
        <p className="fine">No account, or a forgotten password? Ask an admin of this server.</p>
      </form>
    </main>
  );
}
