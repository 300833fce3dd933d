import { expect, test } from "vitest";
import { batchesOf, upload } from "./uploading";

const fileOf = (megabytes: number) =>
  Object.defineProperty(new File([], "a.pdf"), "size", { value: megabytes * 2 ** 20 });

test("a large drop is sent in requests that the server accepts", () => {
  const sizesOf = (files: File[]) => batchesOf(files).map((batch) => batch.length);
  expect(sizesOf(Array.from({ length: 1100 }, () => fileOf(0)))).toEqual([500, 500, 100]);
  expect(sizesOf([60, 30, 20, 100].map(fileOf))).toEqual([2, 1, 1]);
});

test("a file that is too large or was cancelled is reported without being sent", async () => {
  const reports = await upload([fileOf(101), fileOf(1)], {
    internal: false,
    signal: AbortSignal.abort(),
    onProgress: () => undefined,
  });
  expect(reports.map(({ status, message }) => [status, message])).toEqual([
    ["failed", expect.stringContaining("larger than 100 MB")],
    ["skipped", "The upload was cancelled."],
  ]);
});
