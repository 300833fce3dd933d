// Writes src/api/schema.d.ts from the server's OpenAPI document. With --check, fails if it is out of date.
import { execFileSync } from "node:child_process";
import { readFileSync, writeFileSync } from "node:fs";
import process from "node:process";
import { fileURLToPath } from "node:url";
import openapiTypeScript, { astToString } from "openapi-typescript";

const python = process.env.PYTHON ?? fileURLToPath(new URL("../../.venv/bin/python", import.meta.url));
const target = new URL("../src/api/schema.d.ts", import.meta.url);

const document = JSON.parse(execFileSync(python, ["-m", "grounded.app.schema"], { encoding: "utf8" }));
const types = await openapiTypeScript(document, { defaultNonNullable: false });
const text = `// Made by \`npm run generate\` from the server's OpenAPI document.\n\n${astToString(types)}`;

if (!process.argv.includes("--check")) {
  writeFileSync(target, text);
} else if (readFileSync(target, "utf8") !== text) {
  console.error("The API has changed since src/api/schema.d.ts was made. Run `npm run generate` in frontend/.");
  process.exit(1);
}
