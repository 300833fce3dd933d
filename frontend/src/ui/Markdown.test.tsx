import { render, screen } from "@testing-library/react";
import { expect, test } from "vitest";
import { Markdown } from "./Markdown";

test("tags stay text, no image loads, and only links to the web are kept", () => {
  const text =
    "<img src=x> ![a logo](https://example.com/a.png) [run](javascript:run()) [near](/api) [far](https://example.com)";
  const { container } = render(<Markdown>{text}</Markdown>);
  expect(container).toHaveTextContent("<img src=x> a logo run near far");
  expect(container.querySelector("img")).toBeNull();
  expect(screen.getByRole("link")).toHaveAttribute("href", "https://example.com");
});

test("a label opens only a citation that exists, and an index is no label", () => {
  const text = "Read argv[1] and m[1][2], or `a [1]`. [1][2] See [7].\n\n```\nitems [1]\n```";
  const { container } = render(<Markdown citations={{ numbers: [1, 2], onOpen: () => undefined }}>{text}</Markdown>);
  expect(screen.getAllByRole("button").map((label) => label.textContent)).toEqual(["1", "2"]);
  expect(container).toHaveTextContent("Read argv[1] and m[1][2], or a [1]. 12 See [7]. items [1]");
});

test.each([
  ["One. «Two.» Three.", "Two."],
  ["One. «Press **Save** now.» Three.", "Press Save now."],
  ["A \\* b &amp; c. «Then d.» End.", "Then d."],
  ["- One goes\n  on. «Two.» Three.", "Two."],
  ["> One goes\n> on. «Two.» Three.", "Two."],
  ["🎉 «Two 🎉.» Three.", "Two 🎉."],
  ["| a | b |\n| - | - |\n| 1 | 2 |\n«| 3 | 4 |»", "34"],
  ["Run:\n\n«```sh\nsh setup\n```»\n\nDone.", "sh setup\n"],
  ["See «[the guide](https://example.com) first.» Then go.", "the guide first."],
])("the highlight of %j is the quote and no more", (marked, expected) => {
  const span = { start: marked.indexOf("«"), end: marked.indexOf("»") - 1 };
  const { container } = render(<Markdown highlighted={span}>{marked.replace(/[«»]/g, "")}</Markdown>);
  expect([...container.querySelectorAll("mark")].map((mark) => mark.textContent).join("")).toBe(expected);
});
