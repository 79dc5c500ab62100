// The buttons that stand for keys: the steppers, the footer, and the help's page of keys.

import { byId, fillIfChanged, find, make, withChildCount } from "./dom";
import { type Key, keysOf } from "./keys";
import type { Frame, Hint, KeyHelp, Stepper } from "./messages";
import type { Screen } from "./screen";

const REPEAT_DELAY_MS = 400;
const REPEAT_INTERVAL_MS = 50;
/** In the footer, only the keys that move something repeat. */
const REPEATING_KEYS = /^(Arrow\w+|[hjkJK+-])$/;
/** The keys that the steppers and the button "Edit" also stand for. */
const LABELS_WITH_OWN_BUTTON = ["↑↓", "←→", "e"];
/** The keys that a finger does not need, since it taps and swipes. */
const LABELS_FOR_KEYBOARDS = ["j k", "J K", "hjkl"];
/** The keys that say what they do, also to someone who has no keyboard. */
const TELLING_LABELS = ["↑↓", "←→", "+ -"];
const isTouch = matchMedia("(pointer: coarse)").matches;

export interface ButtonActions {
  press(key: Key): void;
  /** Chooses the knob or part that the arrows change. */
  choose(choice: number): void;
}

export class Buttons {
  private steppers: Stepper[] = [];
  private doKeysWorkInHelp = false;

  constructor(
    private readonly screen: Screen,
    private readonly actions: ButtonActions,
  ) {}

  show(frame: Frame): void {
    this.showSteppers(frame.steppers, frame.canAdjust);
    find("#edit", HTMLButtonElement).disabled = !frame.canAdjust;
    const mainHints = frame.hints.filter((hint) => hint.rank === 0);
    const otherHints = frame.hints.filter((hint) => hint.rank > 0);
    this.showHints(byId("hints"), otherHints);
    this.showHints(byId("main-hints"), mainHints);
    this.showKeyHelp(frame.keyHelp);
  }

  /** Scrolls the help's page of keys, if it is open and `key` is for that. Returns whether it was. */
  scrollHelp({ key }: Key): boolean {
    const help = byId("key-help");
    const rows = { ArrowUp: -2, k: -2, ArrowDown: 2, j: 2, PageUp: -20, K: -20, PageDown: 20, J: 20 }[key];
    if (help.hidden || this.doKeysWorkInHelp || rows === undefined) return false;
    help.scrollBy(0, rows * this.screen.rowHeight);
    return true;
  }

  /** The buttons are kept from frame to frame, since one of them may be held. */
  private showSteppers(steppers: Stepper[], isEnabled: boolean): void {
    this.steppers = steppers;
    const parent = byId("steppers");
    withChildCount(parent, steppers.length, () => this.makeStepper(parent.childElementCount)).forEach(
      (element, index) => {
        const { name, value } = steppers[index] ?? { name: "", value: "" };
        element.classList.toggle("often-changed", name === "bonus" || name === "target");
        fillIfChanged(find("span", HTMLElement, element), [name, value], () => [`${name} `, make("b", {}, value)]);
        element.querySelectorAll("button").forEach((button, position) => {
          button.ariaLabel = `${position === 0 ? "Decrease" : "Increase"} ${name}`;
          button.disabled = !isEnabled;
        });
      },
    );
  }

  private makeStepper(index: number): HTMLElement {
    const button = (text: string, side: 0 | 1): HTMLElement =>
      repeatingButton(make("button", {}, text), () => {
        const stepper = this.steppers[index];
        if (!stepper) return;
        this.actions.choose(stepper.choice);
        this.actions.press({ key: stepper.keys[side], ctrl: false });
      });
    const [fewer, more] = [button("−", 0), button("+", 1)];
    return make("div", { className: "stepper" }, fewer, make("span", {}), more);
  }

  private showHints(parent: HTMLElement, hints: Hint[]): void {
    const press = (key: Key): void => {
      this.actions.press(key);
    };
    const shownHints = hints.filter(({ label }) => !(isTouch && LABELS_FOR_KEYBOARDS.includes(label)));
    fillIfChanged(parent, hints, () =>
      shownHints.map(({ label, text, rank }) => {
        const hasWordButton = isTouch && !TELLING_LABELS.includes(label);
        const element = hasWordButton ? wordButton(label, text, press) : hintElement(label, text, press, true);
        element.style.setProperty("--rank", String(rank));
        return element;
      }),
    );
  }

  private showKeyHelp(help: KeyHelp | null): void {
    const element = byId("key-help");
    element.hidden = !help;
    if (!help) return;
    this.screen.place(element, help.area);
    this.doKeysWorkInHelp = help.staysOpen;
    const closeAndPress = (key: Key): void => {
      if (!help.staysOpen) this.actions.press({ key: "Escape", ctrl: false });
      this.actions.press(key);
    };
    fillIfChanged(element, help.sections, () =>
      help.sections.map(([title, entries]) => {
        const rows = entries.map(([label, text]) => hintElement(label, text, closeAndPress, false));
        return make("section", {}, ...(title ? [make("h2", {}, title)] : []), ...rows);
      }),
    );
  }
}

/** A button for each key of `label`, and their `text`, which stands for the first of them. */
function hintElement(label: string, text: string, press: (key: Key) => void, mayRepeat: boolean): HTMLElement {
  const buttons = keysOf(label).map((key) => {
    const button = make("button", { className: "key", ariaLabel: `${key.text}: ${text}` }, key.text);
    const act = (): void => {
      press(key);
    };
    if (mayRepeat && REPEATING_KEYS.test(key.key)) return repeatingButton(button, act);
    button.addEventListener("click", act);
    return button;
  });
  const words = make("span", { ariaHidden: "true", onclick: () => buttons[0]?.click() }, text);
  return make("div", { className: hintClass(label) }, ...buttons, words);
}

/** A button that reads `text`, and presses the first key of `label`. */
function wordButton(label: string, text: string, press: (key: Key) => void): HTMLElement {
  const buttons = keysOf(label)
    .slice(0, 1)
    .map((key) => {
      const onclick = (): void => {
        press(key);
      };
      return make("button", { className: "key word", ariaLabel: `${key.text}: ${text}`, onclick }, text);
    });
  return make("div", { className: hintClass(label) }, ...buttons);
}

function hintClass(label: string): string {
  return LABELS_WITH_OWN_BUTTON.includes(label) ? "hint has-own-button" : "hint";
}

/** Makes `button` act once for a click, and again and again while it is held. */
function repeatingButton(button: HTMLButtonElement, act: () => void): HTMLButtonElement {
  let hasRepeated = false;
  button.addEventListener("pointerdown", (event) => {
    if (event.button !== 0) return;
    hasRepeated = false;
    const repeat = (): void => {
      if (!button.isConnected || button.disabled) return;
      hasRepeated = true;
      timer = setTimeout(repeat, REPEAT_INTERVAL_MS);
      act();
    };
    let timer = setTimeout(repeat, REPEAT_DELAY_MS);
    const holding = new AbortController();
    const release = (): void => {
      clearTimeout(timer);
      holding.abort();
    };
    for (const type of ["pointerup", "pointercancel", "blur"])
      addEventListener(type, release, { signal: holding.signal });
  });
  // Acting on the click, and not on the press, lets a finger scroll the row without changing anything.
  button.addEventListener("click", (event) => {
    const isFromKeyboard = event.detail === 0;
    if (!hasRepeated || isFromKeyboard) act();
  });
  button.addEventListener("contextmenu", (event) => {
    event.preventDefault();
  });
  return button;
}
