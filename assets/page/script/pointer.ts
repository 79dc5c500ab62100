// The mouse, the wheel and fingers on the screen.

import type { Request } from "./messages";
import type { Screen } from "./screen";

/** A finger that has moved less than this many pixels is tapping. */
const TAP_DISTANCE = 10;
/** A step of the wheel moves a list by three rows, and so takes this many rows of scrolling. */
const ROWS_PER_STEP = 3;

type Gesture = "tap" | "drag" | "swipe" | "select text";

export function listenToPointer(screen: Screen, send: (request: Request) => void): void {
  const { element } = screen;
  let gesture: Gesture | null = null;
  let start = { x: 0, y: 0 };
  let lastY = 0;
  let unscrolled = 0;

  const click = (event: MouseEvent): void => {
    send({ type: "click", ...screen.cellAt(event) });
  };
  const scrollBy = (pixels: number): void => {
    const step = ROWS_PER_STEP * screen.rowHeight;
    unscrolled += pixels;
    if (Math.abs(unscrolled) < step) return;
    send({ type: "scroll", isDown: unscrolled > 0 });
    unscrolled = 0;
  };

  element.addEventListener("pointerdown", (event) => {
    gesture = event.isPrimary && event.button === 0 ? "tap" : null;
    start = { x: event.clientX, y: event.clientY };
    lastY = event.clientY;
    // A touched span may be replaced by the next frame, and would take the finger's events with it.
    if (event.pointerType !== "mouse") element.setPointerCapture(event.pointerId);
  });
  element.addEventListener("mousedown", (event) => {
    const isOnText =
      event.target instanceof Element && event.target.matches("span") && event.target.textContent.trim() !== "";
    const isEditing = document.querySelector(".text-box:not([hidden])") !== null;
    if (gesture && isOnText && !isEditing) gesture = "select text";
    else if (event.button === 0) {
      event.preventDefault();
      if (isEditing) return;
      getSelection()?.removeAllRanges();
      element.focus();
    }
  });
  element.addEventListener("pointermove", (event) => {
    if (event.buttons === 0) return;
    const [across, down] = [Math.abs(event.clientX - start.x), Math.abs(event.clientY - start.y)];
    if (gesture === "tap" && Math.hypot(across, down) > TAP_DISTANCE) {
      gesture = event.pointerType !== "mouse" && down > across ? "swipe" : "drag";
    }
    if (gesture === "drag") click(event);
    if (gesture === "swipe") scrollBy(lastY - event.clientY);
    lastY = event.clientY;
  });
  // A phone shows its keyboard only for a box that gets the focus during a click.
  element.addEventListener("click", (event) => {
    if (gesture === "tap" || (gesture === "select text" && getSelection()?.isCollapsed)) click(event);
    gesture = null;
  });
  element.addEventListener(
    "wheel",
    (event) => {
      // With Ctrl the wheel zooms.
      if (event.ctrlKey || event.metaKey) return;
      event.preventDefault();
      scrollBy(event.deltaMode === WheelEvent.DOM_DELTA_PIXEL ? event.deltaY : event.deltaY * screen.rowHeight);
    },
    { passive: false },
  );
}
