// What the script and the module say to each other. `src/page/messages.rs` is the other side.

export type Request =
  | { type: "start"; seed: number; memoryLimit: number }
  | { type: "openLink"; link: string }
  | { type: "openText"; text: string }
  | { type: "openFile"; name: string; bytes: number[] }
  | { type: "key"; key: string; ctrl: boolean }
  | { type: "paste"; text: string }
  | { type: "edit"; before: string; after: string }
  | { type: "click"; column: number; row: number }
  | { type: "scroll"; isDown: boolean }
  | { type: "choose"; choice: number }
  | { type: "openGallery" }
  | { type: "restartLesson" }
  | { type: "download"; extension: string; labels: ChartLabels }
  | { type: "draw"; columns: number; rows: number }
  | { type: "tick" }
  | { type: "describeWork" }
  | { type: "readOut" };

export type Message =
  | ({ type: "frame" } & Frame)
  | ({ type: "work" } & Work)
  | ({ type: "left" } & Work)
  | ({ type: "readout" } & Readout)
  | { type: "reading"; text: string }
  | { type: "changed" }
  | { type: "copy"; text: string }
  | { type: "downloadEnded"; name: string; isWhole: boolean }
  | { type: "notOpened"; reason: string }
  | { type: "panicked"; cause: string };

/** What the user calls a chart and its axes. `null` leaves the default. */
export interface ChartLabels {
  title: string | null;
  xLabel: string | null;
  yLabel: string | null;
}

export interface Frame {
  rows: Run[][];
  hints: Hint[];
  steppers: Stepper[];
  /** Whether the arrows change the roll now, and `e` edits it. */
  canAdjust: boolean;
  textBox: TextBox | null;
  keyHelp: KeyHelp | null;
  /** The time after which the screen needs a tick, while something on it moves. */
  tickMs: number | null;
}

/** Cells of one style: ASCII text, or else one other symbol that is repeated. */
export interface Run {
  text: string;
  /** The cells that `text` takes once. */
  width: number;
  repeats: number;
  /** An index into the 256 colours of a terminal. */
  colour?: number;
  background?: number;
  /** ratatui's `Modifier` bits. */
  modifiers: number;
}

/** A rectangle of cells. */
export interface Area {
  x: number;
  y: number;
  width: number;
  height: number;
}

export interface Hint {
  /** The keys as the terminal's footer writes them, such as `j k`. */
  label: string;
  text: string;
  /** Rank 0 must always be in view. */
  rank: number;
}

export interface Stepper {
  name: string;
  value: string;
  /** The knob or part to choose before a key is pressed. */
  choice: number;
  keys: [less: string, more: string];
}

/** Offsets are those of a string in JavaScript. */
export interface TextBox {
  kind: "roll" | "goTo" | "fileName" | "sheet";
  area: Area;
  text: string;
  selection: [number, number];
  fault: [number, number] | null;
  /** The sheet before a key or a paste changed it, which undoing goes back to. */
  earlierText: string | null;
}

export interface KeyHelp {
  area: Area;
  sections: [title: string, entries: [label: string, text: string][]][];
  /** Whether the keys work while the help is open. */
  staysOpen: boolean;
}

/** A text with its view, as it is kept and shared. */
export interface Work {
  /** The fragment of the address, without its `#`. It is empty for a text that was saved from a failure. */
  link: string;
  text: string;
  title: string;
  /** Whether the text differs from what was opened, and so exists nowhere else. */
  isChanged: boolean;
}

export interface Readout {
  /** The roll, its reading and its statistics. */
  lines: string[];
  caption: string;
  /** The first row has the headings. */
  table: string[][];
  /** What the last key has brought about. */
  announcement: string;
}
