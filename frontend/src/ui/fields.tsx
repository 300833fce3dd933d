import clsx from "clsx";
import { Search } from "lucide-react";
import { useId, type ComponentProps, type ReactNode } from "react";
import styles from "./fields.module.css";

interface FieldProps {
  label: string;
  hint?: ReactNode;
  /** What is wrong with its value. */
  fault?: string;
  children: ReactNode;
}

export function Field({ label, hint, fault, children }: FieldProps) {
  return (
    <div className="stack-tight">
      <label className="stack-tight">
        <span className={styles.label}>{label}</span>
        {children}
      </label>
      {fault && (
        <p role="alert" className="toned" data-tone="bad">
          {fault}
        </p>
      )}
      {hint && <p className="fine">{hint}</p>}
    </div>
  );
}

interface SearchBoxProps extends Omit<ComponentProps<"input">, "onChange"> {
  label: string;
  onChange: (value: string) => void;
}

export function SearchBox({ label, onChange, className, ...rest }: SearchBoxProps) {
  return (
    <div className={clsx(styles.search, className)}>
      <Search />
      <input
        type="search"
        aria-label={label}
        placeholder={label}
        onChange={(event) => onChange(event.target.value)}
        {...rest}
      />
    </div>
  );
}

interface ChoiceProps<Value extends string> {
  label: string;
  value: Value;
  /** Each value with the words for it. */
  options: Record<Value, string>;
  onChange: (value: Value) => void;
}

export function Select<Value extends string>({ label, value, options, onChange }: ChoiceProps<Value>) {
  return (
    <select
      className={styles.select}
      aria-label={label}
      value={value}
      onChange={(event) => onChange(event.target.value as Value)}
    >
      {Object.entries<string>(options).map(([option, words]) => (
        <option key={option} value={option}>
          {words}
        </option>
      ))}
    </select>
  );
}

export function Segmented<Value extends string>({ label, value, options, onChange }: ChoiceProps<Value>) {
  const name = useId();
  return (
    <div className={styles.segmented} role="radiogroup" aria-label={label}>
      {Object.entries<string>(options).map(([option, words]) => (
        <label key={option}>
          <input type="radio" name={name} checked={option === value} onChange={() => onChange(option as Value)} />
          {words}
        </label>
      ))}
    </div>
  );
}

interface CheckboxProps {
  checked: boolean;
  onChange: (checked: boolean) => void;
  children: ReactNode;
}

export function Checkbox({ checked, onChange, children }: CheckboxProps) {
  return (
    <label className="row">
      <input type="checkbox" checked={checked} onChange={(event) => onChange(event.target.checked)} />
      {children}
    </label>
  );
}
