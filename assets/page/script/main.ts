// Starts the page, and passes input to the module and its frames to the parts of the page.

import { Buttons } from "./buttons";
import { byId, find } from "./dom";
import { downloadPieces, listenForFiles } from "./files";
import { Keeper } from "./keeper";
import { type Key, keyForScreen } from "./keys";
import { copy, listenToMenu } from "./menu";
import type { Hint, Message, Request, Work } from "./messages";
import { Module } from "./module";
import { hidePassingNotice, showError, showNotice } from "./notice";
import { listenToPointer } from "./pointer";
import { showReadout } from "./readout";
import { Screen } from "./screen";
import { TextBoxes } from "./text_box";

/** Safari allows 100 changes of the address in 30 seconds. */
const KEEP_INTERVAL_MS = 350;
/** The readout waits for a pause, so that a held key is not read out at every step. */
const READOUT_DELAY_MS = 250;
/** A module never gives memory back, and a phone ends a tab that takes too much. */
const MEMORY_LIMIT = matchMedia("(pointer: coarse)").matches ? 256 << 20 : 1 << 30;

let module: Module | undefined;
let hints: Hint[] = [];
/** The newest work that the module has described. It outlives a trap. */
let work: Work = { link: "", text: "", title: "", isChanged: false };
let downloadedPieces: Blob[] = [];
/** Set while the page follows its address, which then needs no new entry in the history. */
let isFollowingAddress = false;
let frameRequest = 0;
let keepTimer = 0;
let isKeepDue = false;
let readoutTimer = 0;
let tickTimer = 0;

const keeper = new Keeper();
const screen = new Screen(draw);
const textBoxes = new TextBoxes(screen, sendInput);
const buttons = new Buttons(screen, {
  press,
  choose: (choice) => module?.send({ type: "choose", choice }),
});

/** Draws at once, so that a box that opens has the focus before the next key. */
function sendInput(request: Request): void {
  hidePassingNotice();
  module?.send(request);
  draw();
}

function press(key: Key): void {
  if (!textBoxes.undoOrRedo(key) && !buttons.scrollHelp(key)) sendInput({ type: "key", key: key.key, ctrl: key.ctrl });
}

function draw(): void {
  cancelAnimationFrame(frameRequest);
  frameRequest = 0;
  module?.send({ type: "draw", columns: screen.columns, rows: screen.rows });
  screen.element.ariaBusy = String(module?.isBusy !== false || frameRequest !== 0);
  keepSoon();
  clearTimeout(readoutTimer);
  readoutTimer = setTimeout(() => module?.send({ type: "readOut" }), READOUT_DELAY_MS);
}

function tick(): void {
  tickTimer = 0;
  module?.send({ type: "tick" });
  draw();
}

function keepNow(): Work {
  module?.send({ type: "describeWork" });
  return work;
}

/** Keeps the work now, or else when enough time has passed since it was last kept. */
function keepSoon(): void {
  isKeepDue = keepTimer !== 0;
  if (isKeepDue) return;
  keepNow();
  keepTimer = setTimeout(() => {
    keepTimer = 0;
    if (isKeepDue) keepSoon();
  }, KEEP_INTERVAL_MS);
}

function open({ link, text }: Pick<Work, "link" | "text">): void {
  sendInput(link ? { type: "openLink", link } : { type: "openText", text });
}

/** Opens what the address asks for, or what this tab had before it was reloaded. */
function followAddress(wanted: Pick<Work, "link" | "text">): void {
  isFollowingAddress = true;
  open(wanted);
  isFollowingAddress = false;
  keepNow();
}

function receive(message: Message): void {
  switch (message.type) {
    case "frame":
      hints = message.hints;
      screen.show(message.rows);
      buttons.show(message);
      textBoxes.show(message.textBox);
      if (message.tickMs !== null) tickTimer ||= setTimeout(tick, message.tickMs);
      break;
    case "changed":
      screen.element.ariaBusy = "true";
      frameRequest ||= requestAnimationFrame(draw);
      break;
    case "work":
      work = message;
      document.title = `${work.title} – oddsmith`;
      keeper.keep(work);
      break;
    case "left":
      // The browser's Back button returns to the work that is left.
      if (!isFollowingAddress) {
        keeper.keep(message);
        history.pushState(null, "");
        // Back does nothing while both entries have one address, so the next frame must not wait to change it.
        clearTimeout(keepTimer);
        keepTimer = 0;
      }
      keeper.leave(message);
      break;
    case "reading":
      work = { link: "", text: message.text, title: "Text that stopped oddsmith", isChanged: true };
      break;
    case "readout":
      showReadout(message);
      break;
    case "copy":
      void copy(message.text, "Save has the table as a file.");
      break;
    case "downloadEnded":
      if (message.isWhole) void downloadPieces(message.name, downloadedPieces);
      downloadedPieces = [];
      break;
    case "notOpened":
      showError(message.reason);
      break;
    case "panicked":
      // The trap that follows has this for its cause.
      break;
  }
}

/** Keeps the newest text, and offers to start again with it. A module that has trapped cannot go on. */
function fail(cause: string): void {
  const field = find("#failure-text", HTMLTextAreaElement);
  const typed = textBoxes.typed;
  const hasTypedLine = typed?.kind === "roll" && !work.text.split("\n").includes(typed.text);
  field.value =
    typed?.kind === "sheet" ? typed.text : hasTypedLine ? `${work.text.trimEnd()}\n${typed.text}\n` : work.text;
  const keepText = (): void => {
    const isSame = field.value === work.text.replace(/\r\n?/g, "\n");
    keeper.keep(isSame ? work : { link: "", text: field.value, title: work.title, isChanged: true });
  };
  keepText();
  field.addEventListener("input", keepText);
  byId("failure-cause").textContent = `The browser ran out of memory, or oddsmith has a fault: ${cause}`;
  byId("restart").addEventListener("click", () => {
    location.reload();
  });
  const dialog = find("#failure-dialog", HTMLDialogElement);
  // Nothing works behind the dialog, so Esc does not close it for good.
  dialog.addEventListener("close", () => {
    dialog.showModal();
  });
  dialog.showModal();
}

function listen(): void {
  addEventListener("keydown", (event) => {
    const key = keyForScreen(event, hints);
    if (!key) return;
    event.preventDefault();
    press(key);
  });
  addEventListener("paste", (event) => {
    const text = event.clipboardData?.getData("text/plain");
    if (event.defaultPrevented || !text || document.querySelector("dialog[open], input:focus, textarea:focus")) return;
    event.preventDefault();
    sendInput({ type: "paste", text });
  });
  // A click on a button leaves the keys with the screen or its text box.
  addEventListener("mousedown", (event) => {
    if (event.target instanceof Element && event.target.closest("button:not(dialog *), .hint")) event.preventDefault();
  });
  addEventListener("hashchange", (event) => {
    // The page may have rewritten the address since.
    const link = new URL(event.newURL).hash.slice(1);
    if (link) followAddress({ link, text: "" });
    else keepNow();
  });
  for (const type of ["pagehide", "blur"]) addEventListener(type, keepNow);
  document.addEventListener("visibilitychange", keepNow);
  byId("edit").addEventListener("click", () => {
    press({ key: "e", ctrl: false });
  });
  listenToPointer(screen, sendInput);
  listenForFiles(sendInput);
  const focus = (): void => {
    textBoxes.focus();
  };
  listenToMenu({ send: sendInput, open, currentWork: keepNow, focus });
}

async function start(): Promise<void> {
  const receiveBytes = (piece: Blob): void => void downloadedPieces.push(piece);
  module = await Module.start(byId("module").textContent, byId("worker").textContent, { receive, receiveBytes, fail });
  const link = location.hash.slice(1) || find("#saved-link", HTMLMetaElement).content;
  const wanted = Keeper.workBeforeReload() ?? (link ? { link, text: "" } : null);
  const [newest] = Keeper.keptWorks();
  module.send({ type: "start", seed: crypto.getRandomValues(new Uint32Array(1))[0] ?? 0, memoryLimit: MEMORY_LIMIT });
  listen();
  textBoxes.focus();
  if (wanted) {
    followAddress(wanted);
    return;
  }
  draw();
  if (newest) {
    const run = (): void => {
      open(newest);
    };
    showNotice(`Last time: ${newest.title}`, { text: "Continue", run });
  }
}

start().catch((error: unknown) => {
  showError(`oddsmith cannot start in this browser, which may be too old: ${String(error)}`);
});
