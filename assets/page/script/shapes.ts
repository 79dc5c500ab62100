// Blocks, braille and box lines, drawn as shapes. A font would leave seams between them, or lack them.

/** A rectangle in the pixels of the device. */
export interface Box {
  x: number;
  y: number;
  width: number;
  height: number;
}

/** Fills one cell in the context's current colour. */
type Shape = (context: CanvasRenderingContext2D, cell: Box) => void;

const BRAILLE_START = 0x2800;
/** The column and the row of the dot for each bit of a braille pattern. */
const BRAILLE_DOTS = [[0, 0], [0, 1], [0, 2], [1, 0], [1, 1], [1, 2], [0, 3], [1, 3]] as const; // prettier-ignore

/** The arms of each line: left, right, up and down. */
const THIN_LINES = { "─": "lr", "│": "ud", "└": "ru", "┤": "lud", "┬": "lrd", "┴": "lru", "┼": "lrud", "├": "rud" };
const THICK_LINES = { "━": "lr", "┃": "ud", "┣": "rud", "┫": "lud", "╋": "lrud" };
const CORNERS = { "╭": "rd", "╮": "ld", "╰": "ru", "╯": "lu" };

const shapes = new Map<string, Shape>();
for (let eighths = 1; eighths <= 8; eighths++) {
  shapes.set("▁▂▃▄▅▆▇█".charAt(eighths - 1), (context, { x, y, width, height }) => {
    const filled = Math.round((height * eighths) / 8);
    context.fillRect(x, y + height - filled, width, filled);
  });
  shapes.set("▏▎▍▌▋▊▉█".charAt(eighths - 1), (context, { x, y, width, height }) => {
    context.fillRect(x, y, Math.round((width * eighths) / 8), height);
  });
}
for (let quarters = 1; quarters <= 3; quarters++) shapes.set("░▒▓".charAt(quarters - 1), shade(quarters / 4));
for (const [symbol, arms] of Object.entries(THIN_LINES)) shapes.set(symbol, line(arms, 1));
for (const [symbol, arms] of Object.entries(THICK_LINES)) shapes.set(symbol, line(arms, 3));
for (const [symbol, arms] of Object.entries(CORNERS)) shapes.set(symbol, corner(arms));
for (let bits = 0; bits < 256; bits++) shapes.set(String.fromCharCode(BRAILLE_START + bits), braille(bits));

/** The shape of `symbol`. There is none if it is left to the font. */
export function shapeOf(symbol: string): Shape | undefined {
  return shapes.get(symbol);
}

function shade(opacity: number): Shape {
  return (context, { x, y, width, height }) => {
    context.save();
    context.globalAlpha *= opacity;
    context.fillRect(x, y, width, height);
    context.restore();
  };
}

/** The square in the middle of a cell where its lines meet. */
function crossing(cell: Box, weight: number): { left: number; top: number; size: number } {
  const size = weight * Math.max(1, Math.floor(cell.width / 8));
  return {
    left: cell.x + Math.floor((cell.width - size) / 2),
    top: cell.y + Math.floor((cell.height - size) / 2),
    size,
  };
}

function line(arms: string, weight: number): Shape {
  return (context, cell) => {
    const { left, top, size } = crossing(cell, weight);
    const from = { x: arms.includes("l") ? cell.x : left, y: arms.includes("u") ? cell.y : top };
    const to = {
      x: arms.includes("r") ? cell.x + cell.width : left + size,
      y: arms.includes("d") ? cell.y + cell.height : top + size,
    };
    if (to.x - from.x > size) context.fillRect(from.x, top, to.x - from.x, size);
    if (to.y - from.y > size) context.fillRect(left, from.y, size, to.y - from.y);
  };
}

function corner(arms: string): Shape {
  return (context, cell) => {
    const { left, top, size } = crossing(cell, 1);
    const [x, y] = [left + size / 2, top + size / 2];
    const endY = arms.includes("u") ? cell.y : cell.y + cell.height;
    context.beginPath();
    context.moveTo(arms.includes("l") ? cell.x : cell.x + cell.width, y);
    context.arcTo(x, y, x, endY, (cell.width - size) / 2);
    context.lineTo(x, endY);
    context.lineWidth = size;
    context.strokeStyle = context.fillStyle;
    context.stroke();
  };
}

function braille(bits: number): Shape {
  const dots = BRAILLE_DOTS.filter((_, bit) => bits & (1 << bit));
  return (context, { x, y, width, height }) => {
    const size = Math.max(1, Math.round(width * 0.3));
    for (const [column, row] of dots) {
      const left = Math.round((width * (column + 0.5)) / 2 - size / 2);
      const top = Math.round((height * (row + 0.5)) / 4 - size / 2);
      context.fillRect(x + left, y + top, size, size);
    }
  };
}
