// The roll and its table as plain HTML, which only screen readers see.

import { byId, fillIfChanged, make } from "./dom";
import type { Readout } from "./messages";

export function showReadout({ lines, caption, table, announcement }: Readout): void {
  fillIfChanged(byId("announcement"), announcement, () => [announcement]);
  fillIfChanged(byId("readout"), [lines, caption, table], () => {
    const paragraphs = lines.map((line, index) => make(index === 0 ? "h2" : "p", {}, line));
    const [headings, ...rows] = table;
    if (!headings) return paragraphs;
    const head = make("tr", {}, ...headings.map((text) => make("th", { scope: "col" }, text)));
    const cell = (text: string, column: number): HTMLElement =>
      column === 0 ? make("th", { scope: "row" }, text) : make("td", {}, text);
    const body = make("tbody", {}, ...rows.map((cells) => make("tr", {}, ...cells.map(cell))));
    return [...paragraphs, make("table", {}, make("caption", {}, caption), make("thead", {}, head), body)];
  });
}
