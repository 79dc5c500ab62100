// Keeps the user's work in three places: the address, the tab's storage, and the browser's.
//
// Each opening of a text has a key of its own in the browser's storage. So no link, reload or other tab can
// overwrite what is there. These keys and their fields are stored data, which later releases must read.

import type { Work } from "./messages";
import { showLastingError } from "./notice";

const KEPT_PREFIX = "oddsmith.kept.";
const TAB_KEY = "oddsmith.tab";
const ADDRESSES_KEPT = 4;

export interface KeptWork extends Pick<Work, "link" | "text" | "title"> {
  /** When it was last changed, in milliseconds since 1970. */
  time: number;
}

/** What a reload opens. The address can lag behind the work, so that is kept with its last addresses. */
interface TabState {
  addresses: string[];
  work: Pick<Work, "link" | "text">;
}

export class Keeper {
  private key = newKey();
  private addresses: string[] = [];
  private lastKept = "";
  private hasWarned = false;

  /** The work of this tab, if it has been reloaded and its address was not changed by hand. */
  static workBeforeReload(): TabState["work"] | undefined {
    const state = read(() => sessionStorage, TAB_KEY) as TabState | null;
    const [navigation] = performance.getEntriesByType("navigation") as PerformanceNavigationTiming[];
    return navigation?.type !== "navigate" && state?.addresses.includes(location.href) ? state.work : undefined;
  }

  /** All the work in the browser's storage, newest first, and each text once. */
  static keptWorks(): KeptWork[] {
    const works = storedWorks().map(([, work]) => work);
    const seen = new Set<string>();
    return works.sort((a, b) => b.time - a.time).filter(({ text }) => !seen.has(text) && seen.add(text));
  }

  static forget({ text }: KeptWork): void {
    for (const [key, work] of storedWorks()) if (work.text === text) localStorage.removeItem(key);
  }

  /** Puts `work` in the address and in the storage. */
  keep(work: Work): void {
    const addressBefore = location.href;
    if (work.link && location.hash !== `#${work.link}`) history.replaceState(null, "", `#${work.link}`);
    const addresses = [...new Set([location.href, addressBefore, ...this.addresses])].slice(0, ADDRESSES_KEPT);
    this.addresses = addresses;
    const { link, text } = work;
    this.write(() => {
      sessionStorage.setItem(TAB_KEY, JSON.stringify({ addresses, work: { link, text } } satisfies TabState));
    }, work);
    this.store(work);
  }

  /** Stores `work` for the last time, since another takes its place. */
  leave(work: Work): void {
    this.store(work);
    this.key = newKey();
    this.lastKept = "";
  }

  private store(work: Work): void {
    const { link, text, title } = work;
    if (this.lastKept === link + text) return;
    this.write(() => {
      if (!work.isChanged) localStorage.removeItem(this.key);
      else localStorage.setItem(this.key, JSON.stringify({ link, text, title, time: Date.now() } satisfies KeptWork));
      this.lastKept = link + text;
    }, work);
  }

  private write(change: () => void, work: Work): void {
    try {
      change();
    } catch {
      if (this.hasWarned || !work.isChanged) return;
      this.hasWarned = true;
      showLastingError(
        "This browser's storage is full or switched off. Save your text or copy the link before you close the tab.",
      );
    }
  }
}

function newKey(): string {
  return KEPT_PREFIX + crypto.getRandomValues(new Uint32Array(3)).join("-");
}

/** The value of `key`. It is null if there is none, if it is damaged, or if the browser forbids the storage. */
function read(storage: () => Storage, key: string): unknown {
  try {
    return JSON.parse(storage().getItem(key) ?? "null");
  } catch {
    return null;
  }
}

function storedWorks(): [key: string, work: KeptWork][] {
  try {
    const keys = Object.keys(localStorage).filter((key) => key.startsWith(KEPT_PREFIX));
    return keys.flatMap((key) => {
      const work = read(() => localStorage, key) as KeptWork | null;
      return work ? [[key, work]] : [];
    });
  } catch {
    return [];
  }
}
