// The browser's own text boxes, laid over the screen's editor, prompt and pane.
//
// Only `execCommand` changes a box in a way that the browser can undo. It is deprecated, but has no successor.
/* eslint-disable @typescript-eslint/no-deprecated */

import { byId, fillIfChanged, find, make, withChildCount } from "./dom";
import type { Key } from "./keys";
import type { Request, TextBox } from "./messages";
import type { Screen } from "./screen";

type Field = HTMLInputElement | HTMLTextAreaElement;

const LABELS = { roll: "Roll", goTo: "Go to", fileName: "Name of the file", sheet: "Sheet" };

export class TextBoxes {
  private readonly line = find("#line-box input", HTMLInputElement);
  private readonly sheet = find("#sheet-box textarea", HTMLTextAreaElement);
  private shown: TextBox | null = null;
  /** Set while the script itself changes a box, which is no news to the screen. */
  private isUpdating = false;

  constructor(
    private readonly screen: Screen,
    private readonly send: (request: Request) => void,
  ) {
    const report = (): void => {
      this.reportEdit();
    };
    // A browser reports a moved cursor late, and the next key or paste may come first.
    for (const type of ["keydown", "paste", "beforeinput", "input"]) {
      for (const field of [this.line, this.sheet]) field.addEventListener(type, report);
    }
    document.addEventListener("selectionchange", report);
    this.line.addEventListener("scroll", () => {
      find("#line-box .marks", HTMLElement).scrollLeft = this.line.scrollLeft;
    });
    // A box of one line would join the lines of a sheet.
    this.line.addEventListener("paste", (event) => {
      const text = event.clipboardData?.getData("text/plain") ?? "";
      if (!/[\r\n]/.test(text)) return;
      event.preventDefault();
      if (this.line.selectionStart !== this.line.selectionEnd) document.execCommand("delete");
      send({ type: "paste", text });
    });
  }

  /** What the user has typed into the open box, and what it is for. */
  get typed(): Pick<TextBox, "kind" | "text"> | null {
    return this.shown && { kind: this.shown.kind, text: this.fieldOf(this.shown).value };
  }

  /** Undoes or redoes, if `key` is the footer's button for that. Returns whether it was. */
  undoOrRedo({ key, ctrl }: Key): boolean {
    const command = { z: "undo", y: "redo" }[key];
    if (!this.shown || !ctrl || !command) return false;
    this.fieldOf(this.shown).focus();
    document.execCommand(command);
    return true;
  }

  /** Gives the focus to the open box, or else to the screen. */
  focus(): void {
    (this.shown ? this.fieldOf(this.shown) : this.screen.element).focus();
  }

  show(box: TextBox | null): void {
    const hasChangedKind = box?.kind !== this.shown?.kind;
    this.shown = box;
    byId("sheet-box").hidden = box?.kind !== "sheet";
    byId("line-box").hidden = !box || box.kind === "sheet";
    if (!box) {
      if (hasChangedKind) this.focus();
      return;
    }
    const field = this.fieldOf(box);
    const container = byId(box.kind === "sheet" ? "sheet-box" : "line-box");
    this.screen.place(container, box.area);
    const marks = showMarks(find(".marks", HTMLElement, container), box);
    if (!hasChangedKind && field.value === box.text) return;

    this.isUpdating = true;
    field.ariaLabel = LABELS[box.kind];
    if (hasChangedKind && field.value !== box.text) field.value = box.earlierText ?? box.text;
    field.focus({ preventScroll: true });
    replaceUndoably(field, box.text);
    field.setSelectionRange(...box.selection);
    const cursorLine = box.text.slice(0, box.selection[1]).split("\n").length - 1;
    marks[cursorLine]?.scrollIntoView({ block: "nearest" });
    this.isUpdating = false;
  }

  private fieldOf(box: TextBox): Field {
    return box.kind === "sheet" ? this.sheet : this.line;
  }

  /** Tells the screen of a new text, or of a cursor that has moved. */
  private reportEdit(): void {
    if (!this.shown || this.isUpdating) return;
    const { value, selectionStart, selectionEnd } = this.fieldOf(this.shown);
    const cursor = selectionEnd ?? value.length;
    const [start, end] = this.shown.selection;
    // The screen knows of one selection only: the whole roll, as the editor opens with it.
    const hasMoved = (selectionStart === cursor || start !== end) && (start !== selectionStart || end !== cursor);
    if (value !== this.shown.text || hasMoved) {
      this.send({ type: "edit", before: value.slice(0, cursor), after: value.slice(cursor) });
    }
  }
}

/** Replaces the part of the field's text that differs from `text`. The field must have the focus. */
function replaceUndoably(field: Field, text: string): void {
  const [old, wanted] = [Array.from(field.value), Array.from(text)];
  const shorter = Math.min(old.length, wanted.length);
  let [same, sameAtEnd] = [0, 0];
  while (same < shorter && old[same] === wanted[same]) same++;
  while (same + sameAtEnd < shorter && old.at(-1 - sameAtEnd) === wanted.at(-1 - sameAtEnd)) sameAtEnd++;
  const offset = (count: number): number => old.slice(0, count).join("").length;
  field.setSelectionRange(offset(same), offset(old.length - sameAtEnd));
  if (field.value !== text)
    document.execCommand("insertText", false, wanted.slice(same, wanted.length - sameAtEnd).join(""));
  // A box behind an open dialog cannot have the focus.
  if (field.value !== text) field.value = text;
}

/** Repeats the text behind its box, with the fault marked. Returns an element for each line. */
function showMarks(marks: HTMLElement, { text, fault }: TextBox): Element[] {
  const lines = text.split("\n");
  const elements = withChildCount(marks, lines.length, () => make("div", {}));
  let lineStart = 0;
  elements.forEach((element, index) => {
    const line = lines[index] ?? "";
    const [start, end] = (fault ?? [-1, -1]).map((offset) => offset - lineStart) as [number, number];
    const marked = end >= 0 && start <= line.length ? ([Math.max(start, 0), end] as const) : null;
    fillIfChanged(element, [line, marked], () =>
      marked ? [line.slice(0, marked[0]), make("mark", {}, line.slice(...marked)), line.slice(marked[1])] : [line],
    );
    lineStart += line.length + 1;
  });
  return elements;
}
