#!/usr/bin/env python3
"""Remakes the pictures in this folder by running the release binary on a pseudo-terminal.

Needs `cargo build --release`, `.ci/page`, `pip install pyte pillow playwright`, Chromium, and the font DejaVu Sans Mono.
"""

import io
import os
import select
import shutil
import subprocess
import tempfile
import termios
from collections.abc import Iterable, Iterator
from pathlib import Path

import pyte
from PIL import Image, ImageDraw, ImageFont
from playwright.sync_api import sync_playwright

HERE = Path(__file__).resolve().parent
COLUMNS, ROWS = 80, 24
SECONDS_TO_START = 10
WIDTH, HEIGHT, BORDER = 10, 19, 12
INK, PAPER = "d6dbe3", "16191f"
FONTS = {False: ImageFont.truetype("DejaVuSansMono.ttf", 16), True: ImageFont.truetype("DejaVuSansMono-Bold.ttf", 16)}
BARS = "▁▂▃▄▅▆▇█"
# The column and the row of the dot of each bit.
BRAILLE_DOTS = [(0, 0), (0, 1), (0, 2), (1, 0), (1, 1), (1, 2), (0, 3), (1, 3)]
UP, DOWN, RIGHT = "\x1b[A", "\x1b[B", "\x1b[C"

# Keys, and for how many milliseconds to show what they lead to.
Step = tuple[str, int]


def typed(text: str) -> list[Step]:
    return [("e", 500), *((letter, 110) for letter in text), ("\r", 2000)]


DEMO: list[Step] = [
    ("", 1600),
    *[(DOWN, 600)] * 2,
    *[(UP, 600)] * 2,
    # On held axes, the bell walks right, widens and sinks.
    ("zz", 1200),
    *[(UP, 600)] * 4,
    ("z", 900),
    *[(UP, 130)] * 23,
    ("n", 2000),
    ("n", 300),
    *typed("4d6kh3 vs 3d6"),
    ("cx", 400),
    *typed("5d10cs>=8"),
    ("s" + RIGHT * 2, 900),
    *[(DOWN, 140)] * 10,
    (DOWN, 2600),
]


def picture(screen: pyte.Screen) -> Image.Image:
    image = Image.new("RGB", (COLUMNS * WIDTH + 2 * BORDER, ROWS * HEIGHT + 2 * BORDER), f"#{PAPER}")
    pen = ImageDraw.Draw(image)
    cells = [(column, row, screen.buffer[row][column]) for row in range(ROWS) for column in range(COLUMNS)]
    for column, row, cell in cells:
        colours = [f"#{cell.fg.replace('default', INK)}", f"#{cell.bg.replace('default', PAPER)}"]
        ink, paper = colours[::-1] if cell.reverse else colours
        left, top = BORDER + column * WIDTH, BORDER + row * HEIGHT
        corner = (left + WIDTH - 1, top + HEIGHT - 1)
        pen.rectangle(((left, top), corner), fill=paper)
        if "⠀" <= cell.data <= "⣿":
            # The font has no braille.
            for bit, (x, y) in enumerate(BRAILLE_DOTS):
                if ord(cell.data) >> bit & 1:
                    dot = (left + 1 + x * WIDTH // 2, top + 1 + y * HEIGHT // 4)
                    pen.rectangle((dot, (dot[0] + 2, dot[1] + 2)), fill=ink)
        elif cell.data and cell.data in BARS:
            # A terminal fills the cell with these; the font would leave seams.
            pen.rectangle(((left, top + HEIGHT * (7 - BARS.index(cell.data)) // 8), corner), fill=ink)
        else:
            pen.text((left, top), cell.data, fill=ink, font=FONTS[cell.bold])
        if cell.underscore:
            pen.line([(left, corner[1]), corner], fill=ink)
    return image


def pictures(arguments: list[str], keys: Iterable[str]) -> Iterator[Image.Image]:
    terminal, device = os.openpty()
    termios.tcsetwinsize(device, (ROWS, COLUMNS))
    screen = pyte.Screen(COLUMNS, ROWS)
    stream = pyte.ByteStream(screen)
    command = [str(HERE.parent / "target/release/oddsmith"), *arguments]
    # A program that is ended rescues its rolls, which must not land in the user's own state folder.
    with (
        tempfile.TemporaryDirectory() as state_folder,
        subprocess.Popen(
            command, stdin=device, stdout=device, env={"TERM": "xterm-256color", "XDG_STATE_HOME": state_folder}
        ) as program,
    ):
        if not select.select([terminal], [], [], SECONDS_TO_START)[0]:
            program.terminate()
            raise SystemExit(f"oddsmith drew nothing for {arguments}")
        for key in keys:
            os.write(terminal, key.encode())
            while select.select([terminal], [], [], 0.2)[0]:
                stream.feed(os.read(terminal, 1 << 16))
            yield picture(screen)
        program.terminate()


def example_file(page: str, name: str, folder: str) -> str:
    """Writes the last version of a file that a page of the manual shows, and returns its path."""
    text = (HERE.parent / page).read_text()
    path = Path(folder, name)
    path.write_text(text.split(f"```text {name}\n")[-1].split("```")[0])
    return str(path)


def picture_of_page() -> Image.Image:
    """The page on a desktop, and beside it on a phone."""
    height, gap = 560, 16
    shots = []
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"), args=["--disable-gpu"])
        for width, is_phone, roll in [(900, False, "2d6 + 3 vs d12 + 3"), (390, True, "4d6kh3")]:
            page = browser.new_page(viewport={"width": width, "height": height}, is_mobile=is_phone, has_touch=is_phone)
            page.goto((HERE.parent / "target/page/oddsmith.html").as_uri())
            drawn = page.locator('#screen[aria-busy="false"]')
            drawn.wait_for()
            page.locator("#edit").click()
            page.get_by_role("textbox", name="Roll").fill(roll)
            page.keyboard.press("Enter")
            drawn.wait_for()
            shots.append(Image.open(io.BytesIO(page.screenshot())))
    image = Image.new("RGB", (sum(shot.width + gap for shot in shots) + gap, height + 2 * gap), f"#{INK}")
    image.paste(shots[0], (gap, gap))
    image.paste(shots[1], (2 * gap + shots[0].width, gap))
    return image


def main() -> None:
    picture_of_page().quantize().save(HERE / "page.png", optimize=True)
    frames = pictures(["3d6"], (keys for keys, _ in DEMO))
    first, *others = (frame.quantize(48, Image.Quantize.FASTOCTREE) for frame in frames)
    first.save(HERE / "demo.gif", save_all=True, append_images=others, duration=[ms for _, ms in DEMO], loop=0)
    with tempfile.TemporaryDirectory() as folder:
        builds = example_file("docs/sheets.md", "builds.odds", folder)
        program = example_file("docs/anydice.md", "pool.txt", folder)
        stills = [
            ("normal", ["30d6"], "n"),
            ("convolution", ["3d6"], "i"),
            ("loaded-die", ["30d6"], "d+++++n"),
            ("spread", ["9d6"], "s"),
            ("throws", ["3d6"], "r" * 300),
            ("compare", ["3d6 vs 4d6kh3 vs 4d6kl3"], "m"),
            ("strips", ["--example", "builds", "--for", "ac=12,14,16,18"], "m"),
            ("lines", [builds], "s"),
            ("sweep", ["9d10cs>=8"], "s" + DOWN * 7),
            ("sheet", [builds], "v"),
            ("names", ["--example", "degrees"], "j"),
            ("knob-map", ["--example", "degrees"], " jS"),
            ("search", ["--example", "wanted"], "F"),
            ("heat-map", ["--example", "symbols"], "l"),
            ("anydice", [program], "j"),
            ("readme-sheet", [example_file("README.md", "attacks.odds", folder)], "s"),
            ("lesson", ["--example", "why-seven"], "w"),
        ]
        for name, arguments, keys in stills:
            [still] = pictures(arguments, [keys])
            still.quantize().save(HERE / f"{name}.png", optimize=True)


if __name__ == "__main__":
    main()
