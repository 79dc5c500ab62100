// Files that are opened and downloaded.

import { find } from "./dom";
import type { Request, Work } from "./messages";
import { showError } from "./notice";

/** One byte more than the limit on a sheet, which is enough for the module to refuse a larger file. */
const MAX_READ_BYTES = (1 << 20) + 1;
const PNG_SCALE = 2;
/** Time for the browser to start a download, after which its memory is freed. */
const DOWNLOAD_LIFETIME_MS = 60_000;

/** The page as it was loaded, before the script changed it. */
const originalPage = document.documentElement.cloneNode(true) as HTMLElement;

/** Opens the files that are chosen in the picker, or dropped anywhere on the page. */
export function listenForFiles(send: (request: Request) => void): void {
  const open = async (files: FileList | null): Promise<void> => {
    const [file, ...others] = files ?? [];
    if (!file) return;
    if (others.length > 0) {
      showError("Nothing was opened: drop one file at a time.");
      return;
    }
    try {
      const bytes = new Uint8Array(await file.slice(0, MAX_READ_BYTES).arrayBuffer());
      send({ type: "openFile", name: file.name, bytes: Array.from(bytes) });
    } catch (error) {
      showError(`${file.name} could not be read: ${String(error)}`);
    }
  };
  const picker = find("#file", HTMLInputElement);
  picker.addEventListener("change", () => {
    void open(picker.files);
    // The same file can then be chosen again.
    picker.value = "";
  });
  const takeFiles = (event: DragEvent): void => {
    if (!event.dataTransfer?.types.includes("Files")) return;
    event.preventDefault();
    if (event.type !== "drop") return;
    for (const dialog of document.querySelectorAll("dialog")) dialog.close();
    void open(event.dataTransfer.files);
  };
  addEventListener("dragover", takeFiles);
  addEventListener("drop", takeFiles);
}

/** Downloads what the module has written. For a PNG it writes the SVG. */
export async function downloadPieces(name: string, pieces: Blob[]): Promise<void> {
  try {
    download(
      name,
      /\.png$/i.test(name) ? await rasterised(pieces) : new Blob(pieces, { type: "application/octet-stream" }),
    );
  } catch (error) {
    showError(`${name} was not saved: ${String(error)}`);
  }
}

/** Downloads a copy of this page that opens on `work`. */
export function downloadPage(work: Work): void {
  const page = originalPage.cloneNode(true) as HTMLElement;
  find("#saved-link", HTMLMetaElement, page).content = work.link;
  find("title", HTMLTitleElement, page).textContent = document.title;
  const name = work.title
    .replace(/\.\w+$/, "")
    .replace(/[^\p{L}\p{N}+]+/gu, "-")
    .replace(/^-|-$/g, "");
  download(`${name || "oddsmith"}.html`, new Blob(["<!doctype html>\n", page.outerHTML], { type: "text/html" }));
}

function download(name: string, contents: Blob): void {
  const address = URL.createObjectURL(contents);
  Object.assign(document.createElement("a"), { href: address, download: name }).click();
  setTimeout(() => {
    URL.revokeObjectURL(address);
  }, DOWNLOAD_LIFETIME_MS);
}

async function rasterised(svg: Blob[]): Promise<Blob> {
  const image = new Image();
  image.src = URL.createObjectURL(new Blob(svg, { type: "image/svg+xml" }));
  await image.decode();
  const canvas = new OffscreenCanvas(image.width * PNG_SCALE, image.height * PNG_SCALE);
  canvas.getContext("2d")?.drawImage(image, 0, 0, canvas.width, canvas.height);
  URL.revokeObjectURL(image.src);
  return canvas.convertToBlob();
}
