// The buttons that open, save and share, with their dialogs.

import { byId, find, make } from "./dom";
import { downloadPage } from "./files";
import { Keeper, type KeptWork } from "./keeper";
import type { ChartLabels, Request, Work } from "./messages";
import { showError, showNotice } from "./notice";

const MAX_PREVIEW_LENGTH = 90;
const NEW_SHEET = `# My game
knob bonus = 3 in 0..10
Sword: 2d6 + bonus
Axe: d12 + bonus
`;

export interface MenuActions {
  send(request: Request): void;
  open(work: KeptWork): void;
  /** The work on the screen, which the address then holds too. */
  currentWork(): Work;
  /** Gives the keys back to the screen. */
  focus(): void;
}

export function listenToMenu(actions: MenuActions): void {
  const openDialog = find("#open-dialog", HTMLDialogElement);
  const saveDialog = find("#save-dialog", HTMLDialogElement);
  for (const dialog of [openDialog, saveDialog]) {
    // Each choice closes its dialog before it acts, and so does a click outside.
    const closeOnChoice = (event: MouseEvent): void => {
      const { left, right, top, bottom } = dialog.getBoundingClientRect();
      const isInside = event.x >= left && event.x <= right && event.y >= top && event.y <= bottom;
      const isChoice = event.target instanceof Element && event.target.closest(".choice, .close");
      if (!isChoice && (event.target !== dialog || isInside)) return;
      dialog.close();
      actions.focus();
    };
    dialog.addEventListener("click", closeOnChoice, { capture: true });
  }
  const onClick = (element: Element, act: () => void): void => {
    element.addEventListener("click", act);
  };

  onClick(byId("gallery"), () => {
    actions.send({ type: "openGallery" });
  });
  onClick(byId("open"), () => {
    actions.currentWork();
    byId("kept").replaceChildren(...Keeper.keptWorks().map((work) => keptItem(work, actions)));
    openDialog.showModal();
  });
  onClick(byId("choose-file"), () => {
    byId("file").click();
  });
  onClick(byId("new-sheet"), () => {
    actions.send({ type: "openText", text: NEW_SHEET });
    actions.send({ type: "key", key: "e", ctrl: false });
  });
  onClick(byId("save"), () => {
    saveDialog.showModal();
  });
  onClick(byId("save-page"), () => {
    actions.send({ type: "restartLesson" });
    downloadPage(actions.currentWork());
  });
  for (const button of saveDialog.querySelectorAll<HTMLElement>("[data-extension]")) {
    onClick(button, () => {
      actions.send({ type: "download", extension: button.dataset.extension ?? "", labels: chartLabels() });
    });
  }
  onClick(byId("copy-link"), () => {
    void copyLink(actions.currentWork());
  });
}

function chartLabels(): ChartLabels {
  const typed = (selector: string): string | null => find(selector, HTMLInputElement).value.trim() || null;
  return { title: typed("#chart-title"), xLabel: typed("#x-label"), yLabel: typed("#y-label") };
}

/** Puts `text` on the clipboard, or says that the browser has refused. Returns whether it is there. */
export async function copy(text: string, advice: string): Promise<boolean> {
  try {
    await navigator.clipboard.writeText(text);
    return true;
  } catch {
    showError(`Not copied: the browser does not let this page use the clipboard. ${advice}`);
    return false;
  }
}

async function copyLink(work: Work): Promise<void> {
  if (!(await copy(location.href, "The address bar has the link."))) return;
  if (location.protocol !== "file:") {
    showNotice("Link copied. It holds the text and the view.");
    return;
  }
  const run = (): void => {
    downloadPage(work);
  };
  showNotice("Link copied, but it leads to a file on this computer. For someone else:", { text: "Save as page", run });
}

function keptItem(work: KeptWork, actions: MenuActions): HTMLElement {
  const time = new Date(work.time).toLocaleString(undefined, { dateStyle: "medium", timeStyle: "short" });
  const preview = work.text.trim() === work.title ? "" : ` · ${work.text.slice(0, MAX_PREVIEW_LENGTH)}`;
  const open = make("button", { className: "choice" }, make("b", {}, work.title), time + preview);
  open.addEventListener("click", () => {
    actions.open(work);
  });
  const remove = make("button", { ariaLabel: `Delete ${work.title}` }, "×");
  const item = make("li", {}, open, remove);
  remove.addEventListener("click", () => {
    if (!confirm(`Delete "${work.title}" from this browser?`)) return;
    Keeper.forget(work);
    item.remove();
  });
  return item;
}
