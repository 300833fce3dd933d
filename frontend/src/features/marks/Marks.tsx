import { Flag } from "lucide-react";
import { Link } from "react-router";
import { api } from "@/api/client";
import { usePages } from "@/api/queries";
import { ConfirmButton } from "@/ui/ConfirmButton";
import { EmptyState } from "@/ui/EmptyState";
import { Paged } from "@/ui/Loaded";
import { Table } from "@/ui/Table";
import { Time } from "@/ui/Time";

const COLUMNS = [
  { name: "Question" },
  { name: "Should have been", width: "16rem" },
  { name: "Marked by", width: "10rem" },
  { name: "Actions", width: "3.25rem", unlabelled: true },
];

export function Marks() {
  const marks = usePages(["marks"], (cursor) => api.GET("/api/marks", { params: { query: { cursor } } }));
  return (
    <Paged
      query={marks}
      empty={
        <EmptyState icon={Flag} title="Nothing marked wrong">
          Choose Mark wrong above any answer that should not have been given.
        </EmptyState>
      }
    >
      {(items) => (
        <Table label="Answers marked wrong" columns={COLUMNS}>
          {items.map((mark) => (
            <tr key={mark.id}>
              <td>
                {mark.conversation_id ? <Link to={`/c/${mark.conversation_id}`}>{mark.question}</Link> : mark.question}
                <p className="fine">{mark.note}</p>
              </td>
              <td className="soft">{mark.right_filename ? `Answered from ${mark.right_filename}` : "Refused"}</td>
              <td>
                {mark.marked_by}
                <p className="fine">
                  <Time at={mark.created_at} />
                </p>
              </td>
              <td>
                <ConfirmButton
                  verb="Withdraw"
                  subject="this mark"
                  act={() => api.DELETE("/api/marks/{mark_id}", { params: { path: { mark_id: mark.id } } })}
                >
                  “{mark.question}” will no longer be exported as a case.
                </ConfirmButton>
              </td>
            </tr>
          ))}
        </Table>
      )}
    </Paged>
  );
}
