// A notice in the corner of the screen, for what concerns the page and not the rolls.

import { byId, make } from "./dom";

export function showNotice(text: string, action?: { text: string; run: () => void }): void {
  const notice = byId("notice");
  const offer = action && make("button", { className: "primary", onclick: action.run }, action.text);
  const close = make("button", { ariaLabel: "Close", onclick: hideNotice }, "×");
  notice.replaceChildren(make("span", {}, text), offer ?? "", close);
  notice.className = "";
  notice.hidden = false;
}

export function showError(text: string): void {
  showNotice(text);
  byId("notice").className = "error";
}

/** Shows an error that comes in the middle of typing, and so must outlast the next key. */
export function showLastingError(text: string): void {
  showError(text);
  byId("notice").classList.add("lasting");
}

export function hidePassingNotice(): void {
  if (!byId("notice").classList.contains("lasting")) hideNotice();
}

function hideNotice(): void {
  byId("notice").hidden = true;
}
