import type { Element, ElementContent, Root, Text } from "hast";
import { SKIP, visit } from "unist-util-visit";
import type { Span } from "./spans";

const text = (value: string): Text => ({ type: "text", value });

function wrapped(tagName: string, value: string): Element {
  return { type: "element", tagName, properties: {}, children: [text(value)] };
}

function replaceTexts(tree: Root, replace: (node: Text, parent: Element) => ElementContent[] | undefined) {
  visit(tree, "text", (node, index, parent) => {
    if (index === undefined || parent?.type !== "element") return;
    const pieces = replace(node, parent);
    if (!pieces) return;
    parent.children.splice(index, 1, ...pieces);
    return [SKIP, index + pieces.length];
  });
}

/** Wraps in <mark> whatever was rendered from `span` of the source. */
export function highlight({ source, span }: { source: string; span: Span }) {
  return (tree: Root) =>
    replaceTexts(tree, (node, parent) => {
      const position = node.position ?? (parent.tagName === "code" ? parent.position : undefined);
      const [from, to] = [position?.start.offset, position?.end.offset];
      if (from === undefined || to === undefined || to <= span.start || from >= span.end) return;

      const start = renderedIndex(node.value, source.slice(from, Math.max(from, span.start)));
      const end = span.end >= to ? node.value.length : renderedIndex(node.value, source.slice(from, span.end));
      const { value } = node;
      return [text(value.slice(0, start)), wrapped("mark", value.slice(start, end)), text(value.slice(end))];
    });
}

/** How much of `rendered` comes from `sourceBefore`, which also holds escapes and indentation. */
function renderedIndex(rendered: string, sourceBefore: string): number {
  let index = 0;
  for (const character of sourceBefore.replace(/&#?\w+;/g, "\0").split("")) {
    if (character === rendered[index] || character === "\0") index++;
  }
  return index;
}

// A label never follows a word directly, which keeps `argv[1]` as it is.
const LABEL = /(?<![\p{L}\p{N}_](?:\[\d+\])*)\[(\d+)\]/u;

/** Turns each "[n]" that names a citation into <cite>n</cite>. */
export function labels(numbers: number[]) {
  return (tree: Root) =>
    replaceTexts(tree, (node, parent) => {
      if (parent.tagName === "code") return;
      return node.value.split(LABEL).map((piece, index) => {
        if (index % 2 === 0) return text(piece);
        return numbers.includes(Number(piece)) ? wrapped("cite", piece) : text(`[${piece}]`);
      });
    });
}
