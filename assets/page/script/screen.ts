// Shows the cells of a frame: text as elements, which can be selected, and shapes and backgrounds on a canvas.

import { byId, find, make, withChildCount } from "./dom";
import type { Area, Run } from "./messages";
import { shapeOf } from "./shapes";

const MIN_COLUMNS = 24;
const MIN_ROWS = 8;
/** Only a browser that is zoomed far out has room for more. */
const MAX_CELLS_A_SIDE = 600;
const LINE_HEIGHT = 1.25;
const DIM_OPACITY = 0.55;
/** The bits of `Run.modifiers`. */
const [BOLD, DIM, UNDERLINED, REVERSED] = [1, 2, 8, 64];
const TERMINAL_COLOURS = new Map<number | undefined, string>(
  Array.from({ length: 256 }, (_, index) => [index, terminalColour(index)]),
);

export class Screen {
  readonly element = byId("screen");
  columns = MIN_COLUMNS;
  rows = MIN_ROWS;
  /** The size of a cell, in whole pixels of the device, so that all bars are equally wide. */
  private cell = { width: 1, height: 1 };
  private pixelRatio = 1;
  private ownColours = { text: "", background: "" };
  private readonly spanStyles = new WeakMap<Element, string>();
  private readonly canvas = find("#shapes", HTMLCanvasElement);
  private readonly context: CanvasRenderingContext2D;

  /** Calls `onChange` whenever the size, the zoom or the colour scheme needs a new frame. */
  constructor(onChange: () => void) {
    const context = this.canvas.getContext("2d");
    if (!context) throw new Error("this browser cannot draw on a canvas");
    this.context = context;
    this.measure();
    const update = (): void => {
      this.measure();
      onChange();
    };
    new ResizeObserver(update).observe(this.element);
    matchMedia("(prefers-color-scheme: dark)").addEventListener("change", update);
    // Moving to another monitor changes the pixels, and not the size.
    const watchPixelRatio = (): void => {
      const current = matchMedia(`(resolution: ${devicePixelRatio}dppx)`);
      current.addEventListener("change", update, { once: true });
      current.addEventListener("change", watchPixelRatio, { once: true });
    };
    watchPixelRatio();
  }

  /** The height of a row, in the pixels of CSS. */
  get rowHeight(): number {
    return this.cell.height / this.pixelRatio;
  }

  private get columnWidth(): number {
    return this.cell.width / this.pixelRatio;
  }

  cellAt(event: MouseEvent): { column: number; row: number } {
    const { left, top } = this.element.getBoundingClientRect();
    const index = (distance: number, size: number, count: number): number =>
      Math.min(Math.max(Math.floor(distance / size), 0), count - 1);
    return {
      column: index(event.clientX - left, this.columnWidth, this.columns),
      row: index(event.clientY - top, this.rowHeight, this.rows),
    };
  }

  /** Lays `element` over the cells of `area`. */
  place(element: HTMLElement, area: Area): void {
    element.style.left = `${area.x * this.columnWidth}px`;
    element.style.top = `${area.y * this.rowHeight}px`;
    element.style.width = `${area.width * this.columnWidth}px`;
    element.style.height = `${area.height * this.rowHeight}px`;
  }

  show(rows: Run[][]): void {
    this.context.clearRect(0, 0, this.canvas.width, this.canvas.height);
    withChildCount(byId("rows"), rows.length, () => make("div", {})).forEach((element, row) => {
      const runs = rows[row] ?? [];
      this.drawShapes(runs, row);
      this.showTexts(element, textsOf(runs));
    });
  }

  private measure(): void {
    const { fontSize, fontFamily, color } = getComputedStyle(this.element);
    this.ownColours = { text: color, background: getComputedStyle(document.body).backgroundColor };
    // The canvas rounds the width of a letter in other ways than the page does.
    const sample = make("span", {}, "0".repeat(100));
    sample.style.font = `${fontSize} ${fontFamily}`;
    this.element.append(sample);
    const letterWidth = sample.getBoundingClientRect().width / 100;
    sample.remove();

    this.pixelRatio = devicePixelRatio;
    const inPixels = (size: number): number => Math.max(1, Math.round(size * this.pixelRatio));
    this.cell = { width: inPixels(letterWidth), height: inPixels(parseFloat(fontSize) * LINE_HEIGHT) };
    const count = (fitting: number, least: number): number =>
      Math.min(Math.max(Math.floor(fitting), least), MAX_CELLS_A_SIDE);
    this.columns = count(this.element.clientWidth / this.columnWidth, MIN_COLUMNS);
    this.rows = count(this.element.clientHeight / this.rowHeight, MIN_ROWS);

    this.canvas.width = this.columns * this.cell.width;
    this.canvas.height = this.rows * this.cell.height;
    this.place(this.canvas, { x: 0, y: 0, width: this.columns, height: this.rows });
    const { style } = document.body;
    style.setProperty("--cell-height", `${this.rowHeight}px`);
    style.setProperty("--screen-width", `${this.columns * this.columnWidth}px`);
    style.setProperty("--letter-spacing", `${this.columnWidth - letterWidth}px`);
  }

  private coloursOf(run: Run): { text: string; background: string } {
    const text = TERMINAL_COLOURS.get(run.colour) ?? this.ownColours.text;
    const background = TERMINAL_COLOURS.get(run.background) ?? this.ownColours.background;
    return run.modifiers & REVERSED ? { text: background, background: text } : { text, background };
  }

  private drawShapes(runs: Run[], row: number): void {
    const { context, cell } = this;
    const y = row * cell.height;
    let x = 0;
    for (const run of runs) {
      const width = run.width * run.repeats * cell.width;
      const colours = this.coloursOf(run);
      context.globalAlpha = run.modifiers & DIM ? DIM_OPACITY : 1;
      if (colours.background !== this.ownColours.background) {
        context.fillStyle = colours.background;
        context.fillRect(x, y, width, cell.height);
      }
      const shape = shapeOf(run.text);
      if (shape) {
        context.fillStyle = colours.text;
        for (let left = x; left < x + width; left += cell.width) shape(context, { x: left, y, ...cell });
      }
      x += width;
    }
  }

  /** Changes only what differs, since new elements for every frame would be too slow for a held key. */
  private showTexts(row: Element, texts: Run[]): void {
    const spans = withChildCount(row, texts.length, () => make("span", {}, "")) as HTMLElement[];
    texts.forEach((run, index) => {
      const span = spans[index];
      if (!span?.firstChild) return;
      if (span.firstChild.nodeValue !== run.text) span.firstChild.nodeValue = run.text;
      const style = this.styleOf(run);
      if (this.spanStyles.get(span) === style) return;
      this.spanStyles.set(span, style);
      span.style.cssText = style;
    });
  }

  private styleOf(run: Run): string {
    let style = `color: ${this.coloursOf(run).text};`;
    if (run.modifiers & BOLD) style += "font-weight: bold;";
    if (run.modifiers & DIM) style += `opacity: ${DIM_OPACITY};`;
    if (run.modifiers & UNDERLINED) style += "text-decoration: underline;";
    // A symbol from another font has another width, which must not move the rest of the row.
    if (!/^[ -~]*$/.test(run.text)) style += `display: inline-block; width: ${run.width * this.columnWidth}px;`;
    return style;
  }
}

/** A run for each span: one for each other symbol, and one of spaces for each stretch of shapes and blanks. */
function textsOf(runs: Run[]): Run[] {
  const texts: Run[] = [];
  let blanks = 0;
  for (const run of runs) {
    if (shapeOf(run.text) || !run.text.trim()) {
      blanks += run.width * run.repeats;
      continue;
    }
    if (blanks > 0) texts.push({ text: " ".repeat(blanks), width: blanks, repeats: 1, modifiers: 0 });
    blanks = 0;
    for (let repeat = 0; repeat < run.repeats; repeat++) texts.push(run);
  }
  return texts;
}

/** A colour of the terminal's cube or of its greys. The screen uses none of the first 16, which terminals redefine. */
function terminalColour(index: number): string {
  const [CUBE_START, GREYS_START] = [16, 232];
  const inCube = index - CUBE_START;
  const levels = [Math.floor(inCube / 36), Math.floor(inCube / 6) % 6, inCube % 6];
  const grey = 8 + 10 * (index - GREYS_START);
  return `rgb(${levels.map((level) => (index >= GREYS_START ? grey : level && 55 + 40 * level)).join(" ")})`;
}
