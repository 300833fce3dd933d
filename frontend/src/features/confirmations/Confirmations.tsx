import { BookmarkCheck } from "lucide-react";
import { useState } from "react";
import { api } from "@/api/client";
import { usePages } from "@/api/queries";
import { Badge } from "@/ui/Badge";
import { ConfirmButton } from "@/ui/ConfirmButton";
import { DocumentLink } from "@/ui/DocumentLink";
import { EmptyState } from "@/ui/EmptyState";
import { SearchBox } from "@/ui/fields";
import { Paged } from "@/ui/Loaded";
import { Table } from "@/ui/Table";
import { Time } from "@/ui/Time";
import { useSettled } from "@/ui/useSettled";

const COLUMNS = [
  { name: "Question" },
  { name: "Answered by" },
  { name: "Confirmed by", width: "10rem" },
  { name: "Actions", width: "3.25rem", unlabelled: true },
];

export function Confirmations() {
  const [typed, setTyped] = useState("");
  const author = useSettled(typed.trim()) || undefined;
  const confirmations = usePages(["confirmations", author], (cursor) =>
    api.GET("/api/confirmations", { params: { query: { author, cursor } } }),
  );

  return (
    <>
      <div className="row">
        <SearchBox label="Filter by author" value={typed} onChange={setTyped} />
      </div>
      <Paged
        query={confirmations}
        empty={
          <EmptyState icon={BookmarkCheck} title={author ? `Nothing confirmed by ${author}` : "Nothing confirmed yet"}>
            When a passage answers a question that was refused, choose Remember on it.
          </EmptyState>
        }
      >
        {(items) => (
          <Table label="Confirmed answers" columns={COLUMNS}>
            {items.map((item) => (
              <tr key={item.id}>
                <td>
                  {item.question}{" "}
                  {item.lapsed && (
                    <Badge tone="caution" title="The passage has changed, so this answers nothing.">
                      Lapsed
                    </Badge>
                  )}
                </td>
                <td>
                  <DocumentLink to={{ document_id: item.document_id, quote: item.passage }}>
                    {item.filename}
                  </DocumentLink>
                  <p className="fine truncate">{item.passage}</p>
                </td>
                <td>
                  {item.confirmed_by}
                  <p className="fine">
                    <Time at={item.created_at} />
                  </p>
                </td>
                <td>
                  <ConfirmButton
                    verb="Withdraw"
                    subject="this confirmation"
                    act={() =>
                      api.DELETE("/api/confirmations/{confirmation_id}", {
                        params: { path: { confirmation_id: item.id } },
                      })
                    }
                  >
                    “{item.question}” will be judged on the documents alone again.
                  </ConfirmButton>
                </td>
              </tr>
            ))}
          </Table>
        )}
      </Paged>
    </>
  );
}
