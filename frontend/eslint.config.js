import { readdirSync } from "node:fs";
import js from "@eslint/js";
import reactHooks from "eslint-plugin-react-hooks";
import { defineConfig } from "eslint/config";
import typescript from "typescript-eslint";

/** Imports point down this list, and features meet only in app/. */
const LAYERS = ["app", "features", "ui", "api"];
const FEATURES = readdirSync(new URL("src/features", import.meta.url));

function mayNotImport(folder, forbidden) {
  const patterns = [
    { group: forbidden.map((name) => `@/${name}/*`), message: `Imports point down: ${LAYERS.join(", ")}.` },
    { regex: "\\.\\./", message: "Leave a folder through @/, where the direction is checked." },
  ];
  return { files: [`src/${folder}/**`], rules: { "no-restricted-imports": ["error", { patterns }] } };
}

export default defineConfig(
  { ignores: ["src/api/schema.d.ts", "test-results"] },
  js.configs.recommended,
  { files: ["**/*.js"], languageOptions: { globals: { URL: "readonly", console: "readonly", window: "readonly" } } },
  {
    files: ["**/*.{ts,tsx}"],
    extends: [typescript.configs.recommendedTypeChecked, reactHooks.configs.flat.recommended],
    languageOptions: { parserOptions: { projectService: true } },
    rules: {
      "no-restricted-syntax": [
        "error",
        { selector: "JSXAttribute[name.name='dangerouslySetInnerHTML']", message: "Users' text stays text." },
      ],
    },
  },
  mayNotImport("api", ["app", "features", "ui"]),
  mayNotImport("ui", ["app", "features"]),
  FEATURES.map((feature) => mayNotImport(`features/${feature}`, ["app", "features"])),
);
