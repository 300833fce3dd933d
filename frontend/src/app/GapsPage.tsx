import { useState } from "react";
import { Gaps } from "@/features/gaps/Gaps";
import { WriteAnswerDialog } from "@/features/reply/WriteAnswerDialog";

export function GapsPage() {
  const [question, setQuestion] = useState<string>();
  return (
    <>
      <Gaps onWrite={setQuestion} />
      {question !== undefined && <WriteAnswerDialog question={question} onClose={() => setQuestion(undefined)} />}
    </>
  );
}
