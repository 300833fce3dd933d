/** The colours of tokens.css, set on an element as `data-tone`. */
export type Tone = "neutral" | "accent" | "good" | "caution" | "bad";
