import { useMutation } from "@tanstack/react-query";
import { KeyRound } from "lucide-react";
import { useState } from "react";
import { api } from "@/api/client";
import { Button } from "@/ui/Button";
import { FormDialog } from "@/ui/Dialog";
import { Field } from "@/ui/fields";
import { SHORTEST_PASSWORD } from "./signingIn";

export function NewPasswordField({ value, onChange }: { value: string; onChange: (value: string) => void }) {
  return (
    <Field label="New password" hint={`At least ${SHORTEST_PASSWORD} characters.`}>
      <input
        required
        type="password"
        autoComplete="new-password"
        minLength={SHORTEST_PASSWORD}
        value={value}
        onChange={(event) => onChange(event.target.value)}
      />
    </Field>
  );
}

export function OwnPasswordButton() {
  const [passwords, setPasswords] = useState<{ current: string; new: string }>();
  const change = useMutation({
    mutationFn: (body: { current: string; new: string }) => api.PUT("/api/session/password", { body }),
    onSuccess: () => setPasswords(undefined),
  });
  return (
    <>
      <Button icon={KeyRound} onClick={() => setPasswords({ current: "", new: "" })}>
        {change.isSuccess ? "Password changed" : "Change my password"}
      </Button>
      {passwords && (
        <FormDialog
          title="Change my password"
          action="Change"
          progress={change}
          onSubmit={() => change.mutate(passwords)}
          onClose={() => setPasswords(undefined)}
        >
          <Field label="Current password">
            <input
              required
              type="password"
              autoComplete="current-password"
              value={passwords.current}
              onChange={(event) => setPasswords({ ...passwords, current: event.target.value })}
            />
          </Field>
          <NewPasswordField value={passwords.new} onChange={(value) => setPasswords({ ...passwords, new: value })} />
        </FormDialog>
      )}
    </>
  );
}

export function SetPasswordDialog({ name, onClose }: { name: string; onClose: () => void }) {
  const [password, setPassword] = useState("");
  const change = useMutation({
    mutationFn: () => api.PATCH("/api/accounts/{name}", { params: { path: { name } }, body: { password } }),
    onSuccess: onClose,
  });
  return (
    <FormDialog
      title={`Set ${name}’s password`}
      action="Set"
      progress={change}
      onSubmit={change.mutate}
      onClose={onClose}
    >
      <p className="soft">This signs the account out everywhere.</p>
      <NewPasswordField value={password} onChange={setPassword} />
    </FormDialog>
  );
}
