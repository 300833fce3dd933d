import clsx from "clsx";
import { createContext, use, type ComponentProps } from "react";
import ReactMarkdown, { type Components, type Options } from "react-markdown";
import remarkGfm from "remark-gfm";
import { CitationLabel } from "./CitationLabel";
import styles from "./Markdown.module.css";
import { highlight, labels } from "./markdownPlugins";
import type { Span } from "./spans";

interface Citations {
  numbers: number[];
  onOpen: (number: number) => void;
}

const CitationsContext = createContext<Citations | undefined>(undefined);

export function isWebAddress(url: string | null | undefined): url is string {
  return /^https?:\/\//i.test(url ?? "");
}

function Anchor({ href, children }: ComponentProps<"a">) {
  if (!isWebAddress(href)) return children;
  return (
    <a href={href} target="_blank" rel="noreferrer">
      {children}
    </a>
  );
}

function Label({ children }: ComponentProps<"cite">) {
  const citations = use(CitationsContext);
  return <CitationLabel number={Number(children)} onOpen={citations?.onOpen} />;
}

// A document's headings are not the page's, so they stay out of its outline.
const Heading = ({ children }: ComponentProps<"p">) => <p className={styles.heading}>{children}</p>;

const ScrollingTable = ({ children }: ComponentProps<"table">) => (
  <div className={styles.scrolling} tabIndex={0}>
    <table>{children}</table>
  </div>
);

const COMPONENTS: Components = {
  a: Anchor,
  cite: Label,
  table: ScrollingTable,
  img: ({ alt }) => alt,
  input: ({ checked }) => (checked ? "☑" : "☐"),
  ...Object.fromEntries(["h1", "h2", "h3", "h4", "h5", "h6"].map((tag) => [tag, Heading])),
};

interface Props {
  children: string;
  highlighted?: Span;
  citations?: Citations;
  className?: string;
}

/** Renders text that anyone may have written: tags stay text, no image loads, and links lead only to the web. */
export function Markdown({ children, highlighted, citations, className }: Props) {
  const plugins: Options["rehypePlugins"] = [];
  if (highlighted) plugins.push([highlight, { source: children, span: highlighted }]);
  if (citations) plugins.push([labels, citations.numbers]);
  return (
    <div className={clsx(styles.prose, className)} dir="auto">
      <CitationsContext value={citations}>
        <ReactMarkdown
          remarkPlugins={[[remarkGfm, { singleTilde: false }]]}
          rehypePlugins={plugins}
          components={COMPONENTS}
        >
          {children}
        </ReactMarkdown>
      </CitationsContext>
    </div>
  );
}
