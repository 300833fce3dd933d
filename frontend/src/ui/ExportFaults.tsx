import { useState } from "react";
import type { Schemas } from "@/api/client";
import { Button } from "./Button";
import { Field } from "./fields";
import { count } from "./format";
import { Notice } from "./Notice";

export const EXPORT_SUFFIXES = ".csv,.tsv,.xlsx,.json,.jsonl,.ndjson,.mbox";
const MOST_ROWS_NAMED = 100;
const COLUMNS = { subject: "Subject", message: "Customer’s message", reply: "Team’s reply" };

export type ColumnChoice = Partial<Record<keyof typeof COLUMNS, string>>;

interface Props {
  file: Schemas["ExportSummary"];
  /** Reads the file again, with these columns. */
  onChoose: (choice: ColumnChoice) => void;
}

/** What could not be read of a help desk's export. */
export function ExportFaults({ file, onChoose }: Props) {
  return (
    <>
      {file.problem && (
        <Notice tone="bad">
          {file.name}: {file.problem}
        </Notice>
      )}
      {file.problem && file.columns.length > 0 && <ColumnChooser columns={file.columns} onChoose={onChoose} />}
      {file.broken.length > 0 && (
        <Notice tone="caution">
          <details open={file.broken.length <= 3}>
            <summary>
              {file.name}: {count(file.broken.length, "row")} could not be read
            </summary>
            <ul>
              {file.broken.slice(0, MOST_ROWS_NAMED).map(({ place, cause }, index) => (
                <li key={index}>
                  {place}: {cause}
                </li>
              ))}
            </ul>
          </details>
        </Notice>
      )}
    </>
  );
}

function ColumnChooser({ columns, onChoose }: { columns: string[] } & Pick<Props, "onChoose">) {
  const [choice, setChoice] = useState<ColumnChoice>({});
  return (
    <div className="card stack">
      <div className="row wrap">
        {Object.entries(COLUMNS).map(([field, label]) => (
          <Field key={field} label={label}>
            <select onChange={({ target }) => setChoice({ ...choice, [field]: target.value || undefined })}>
              <option value="">Recognise it, or none</option>
              {columns.map((column, index) => (
                <option key={index}>{column}</option>
              ))}
            </select>
          </Field>
        ))}
      </div>
      <div>
        <Button variant="primary" onClick={() => onChoose(choice)}>
          Read these columns
        </Button>
      </div>
    </div>
  );
}
