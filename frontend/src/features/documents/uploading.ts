import { api, bodyOf, formOf, type Schemas } from "@/api/client";
import { deleteDocument } from "./changes";

export type FileReport = Schemas["FileReport"];

const MOST_FILES_A_REQUEST = 500;
const LARGEST_FILE_MB = 100;
const MB = 1024 * 1024;

/** Groups of files that one request can carry. */
export function batchesOf(files: File[]): File[][] {
  const batches: File[][] = [];
  let bytes = 0;
  for (const file of files) {
    const last = batches.at(-1);
    bytes += file.size;
    if (last && last.length < MOST_FILES_A_REQUEST && bytes <= LARGEST_FILE_MB * MB) {
      last.push(file);
    } else {
      batches.push([file]);
      bytes = file.size;
    }
  }
  return batches;
}

function unsent(file: File, status: FileReport["status"], message: string): FileReport {
  return { filename: file.name, document_id: null, status, chunks: 0, message, namesakes: [], public_copies: [] };
}

interface Options {
  internal: boolean;
  signal: AbortSignal;
  /** Told how many files are still to be read, before each request. */
  onProgress: (left: number) => void;
}

/** Reports on every file: a request that fails costs only the files that were in it. */
export async function upload(files: File[], { internal, signal, onProgress }: Options): Promise<FileReport[]> {
  const fits = (file: File) => file.size <= LARGEST_FILE_MB * MB;
  const reports = files
    .filter((file) => !fits(file))
    .map((file) => unsent(file, "failed", `It is larger than ${LARGEST_FILE_MB} MB. Split it, and add the parts.`));

  const batches = batchesOf(files.filter(fits));
  for (const [index, batch] of batches.entries()) {
    onProgress(batches.slice(index).flat().length);
    if (signal.aborted) {
      reports.push(...batch.map((file) => unsent(file, "skipped", "The upload was cancelled.")));
      continue;
    }
    try {
      // False would lift the mark from an internal file that is being replaced.
      const query = { internal: internal || undefined };
      const report = await bodyOf(api.POST("/api/upload", { params: { query }, ...formOf(batch) }));
      reports.push(...report.files);
    } catch (error) {
      reports.push(...batch.map((file) => unsent(file, "failed", (error as Error).message)));
    }
  }
  return reports;
}

const SUFFIX = /(\.[^./]*)?$/;

/** The file takes the document's name and mark. In another format it keeps its suffix, which chooses the parser. */
export async function replace(document: Schemas["Document"], file: File, options: Options): Promise<FileReport[]> {
  const name = document.filename.replace(SUFFIX, () => SUFFIX.exec(file.name)?.[0] ?? "");
  const reports = await upload([new File([file], name)], { ...options, internal: document.internal });
  const isRead = reports.some(({ status, chunks }) => status !== "failed" && chunks > 0);
  if (isRead && reports.every(({ filename }) => filename !== document.filename)) await deleteDocument(document.id);
  return reports;
}

async function filesBelow(entry: FileSystemEntry): Promise<File[]> {
  if (entry.name.startsWith(".")) return [];
  if (entry.isFile) {
    const file = await new Promise<File>((resolve, reject) => (entry as FileSystemFileEntry).file(resolve, reject));
    // Named by its path, or two files called index.md would replace each other.
    return [new File([file], entry.fullPath.slice(1))];
  }
  const reader = (entry as FileSystemDirectoryEntry).createReader();
  const files: File[] = [];
  // A reader gives a hundred entries at a time, and then none.
  for (;;) {
    const entries = await new Promise<FileSystemEntry[]>((resolve, reject) => reader.readEntries(resolve, reject));
    if (entries.length === 0) return files;
    files.push(...(await Promise.all(entries.map(filesBelow))).flat());
  }
}

/** The dropped files, and those inside dropped folders. */
export async function droppedFiles({ items }: DataTransfer): Promise<File[]> {
  const found = [...items].map(async (item) => {
    const entry = item.webkitGetAsEntry();
    return entry?.isDirectory ? filesBelow(entry) : (item.getAsFile() ?? []);
  });
  return (await Promise.all(found)).flat();
}
