"""Drives the built page in the Chromium that is on the PATH. The tests and the benchmark share it."""

import base64
import contextlib
import json
import shutil
import time
import zlib
from collections.abc import Iterator
from pathlib import Path

from playwright.sync_api import Browser, Page, sync_playwright

ROOT = Path(__file__).resolve().parents[2]
PAGE = ROOT / "target/page/oddsmith.html"
TIME_OUT_MS = 60_000
# Chromium silently drops the eleventh download that a page starts within a second.
SECONDS_BETWEEN_DOWNLOADS = 0.12


@contextlib.contextmanager
def chromium() -> Iterator[Browser]:
    program = shutil.which("chromium")
    if program is None:
        raise FileNotFoundError("chromium is not on the PATH")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=program, args=["--disable-gpu", "--disable-quic"])


def link(text: str, **view: object) -> str:
    """A fragment of version 1, written from the manual's description of it."""
    packed = zlib.compress(f"{json.dumps(view)}\n{text}".encode())
    return "#v1." + base64.urlsafe_b64encode(packed).decode().rstrip("=")


class Tab:
    """A tab with the page in it. Each action waits until the rolls are computed and drawn."""

    def __init__(self, page: Page) -> None:
        self.page = page
        page.set_default_timeout(TIME_OUT_MS)

    def open(self, address: str = PAGE.as_uri()) -> "Tab":
        self.page.goto(address)
        return self.settle()

    def settle(self) -> "Tab":
        self.page.locator('#screen[aria-busy="false"], #failure-dialog[open]').first.wait_for()
        if cause := self.page.locator("#failure-cause").text_content():
            raise RuntimeError(cause)
        return self

    def press(self, *keys: str) -> "Tab":
        for key in keys:
            self.page.keyboard.press(key)
            self.settle()
        return self

    def type(self, text: str) -> "Tab":
        self.page.keyboard.type(text)
        return self.settle()

    def click(self, button_name: str) -> "Tab":
        self.page.get_by_role("button", name=button_name).first.click()
        return self.settle()

    def drop(self, name: str, contents: bytes) -> "Tab":
        """Drops a file on the page, which reads it in its own time."""
        self.page.evaluate(
            """([name, encoded]) => {
                const dataTransfer = new DataTransfer();
                dataTransfer.items.add(new File([Uint8Array.fromBase64(encoded)], name));
                document.body.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true, cancelable: true }));
            }""",
            [name, base64.b64encode(contents).decode()],
        )
        return self

    def follow(self, fragment: str) -> "Tab":
        """Changes the address, as pasting a link into this tab does."""
        self.page.evaluate(
            """(fragment) => new Promise((done) => {
                addEventListener("hashchange", () => done(), { once: true });
                location.hash = fragment;
            })""",
            fragment,
        )
        return self.settle()

    def download(self, choice: str) -> tuple[str, bytes]:
        """The name and the contents of the file that this choice of "Save" gives."""
        time.sleep(SECONDS_BETWEEN_DOWNLOADS)
        self.page.locator("#save").click()
        with self.page.expect_download() as started:
            self.page.locator("#save-dialog b").get_by_text(choice, exact=True).click()
        return started.value.suggested_filename, started.value.path().read_bytes()

    def text(self) -> str:
        """The text of the screen, without its shapes."""
        return "\n".join(self.page.locator("#rows > div").all_text_contents())

    def address(self) -> str:
        """The address as the user would copy it, which takes the focus from the page."""
        return str(self.page.evaluate("dispatchEvent(new Event('blur')), location.href"))
