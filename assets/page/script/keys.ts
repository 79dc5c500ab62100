// Which keys are the screen's, and which stay the browser's.

import type { Hint } from "./messages";

/** A key by the name that `KeyboardEvent.key` gives it, or `Shift-Enter`. */
export interface Key {
  key: string;
  ctrl: boolean;
}

/** The keys that the footer and the help write in another way. */
const WRITTEN_KEYS: Record<string, string> = {
  "↑": "ArrowUp",
  "↓": "ArrowDown",
  "←": "ArrowLeft",
  "→": "ArrowRight",
  Esc: "Escape",
  Space: " ",
  PgUp: "PageUp",
  PgDn: "PageDown",
  // A tap cannot say which digit, so it opens the editor.
  "0-9": "e",
};
const NAMED_KEYS = /^(Arrow\w+|Page\w+|Home|End|Enter|Escape|Tab)$/;

/** The keys of a label such as `j k` or `↑↓`, each with its own text. */
export function keysOf(label: string): (Key & { text: string })[] {
  const isRunTogether = /^([↑↓←→]+|hjkl)$/.test(label);
  return label.split(isRunTogether ? "" : " ").map((text) => {
    const withCtrl = /^Ctrl-(.)$/.exec(text)?.[1];
    return { text, key: withCtrl?.toLowerCase() ?? WRITTEN_KEYS[text] ?? text, ctrl: withCtrl !== undefined };
  });
}

/** The key of `event` if it is meant for the screen, whose footer has `hints`. */
export function keyForScreen(event: KeyboardEvent, hints: Hint[]): Key | null {
  const { key, target } = event;
  if (event.isComposing || !(target instanceof Element) || document.querySelector("dialog[open]")) return null;
  const isInFooter = (name: string, ctrl: boolean): boolean =>
    hints.some((hint) => keysOf(hint.label).some((it) => it.key === name && it.ctrl === ctrl));
  // AltGr is reported as Ctrl and Alt, and types characters such as `<`.
  if ((event.ctrlKey || event.metaKey || event.altKey) && !event.getModifierState("AltGraph")) {
    const letter = key.toLowerCase();
    const isOurs = letter === "s" || (event.ctrlKey && isInFooter(letter, true));
    return isOurs && !event.altKey && !event.shiftKey ? { key: letter, ctrl: true } : null;
  }
  if (key === "Enter" && event.shiftKey && isInFooter("Shift-Enter", false)) return { key: "Shift-Enter", ctrl: false };
  const isHinted = isInFooter(key, false);
  let isTaken: boolean;
  if (target.matches("input, textarea")) isTaken = isHinted && !event.shiftKey;
  else if (target.matches("button") && ["Tab", "Enter", " "].includes(key)) isTaken = false;
  // Shift-Tab always leads out of the screen, and so does a Tab that has nothing to choose.
  else if (key === "Tab") isTaken = isHinted && !event.shiftKey;
  else isTaken = key.length === 1 || NAMED_KEYS.test(key);
  return isTaken ? { key, ctrl: false } : null;
}
