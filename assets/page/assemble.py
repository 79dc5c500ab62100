#!/usr/bin/env python3
"""Writes the page as one file: assemble.py PARTS PAGE. The folder PARTS has main.js, worker.js and module.wasm."""

import base64
import gzip
import hashlib
import sys
from pathlib import Path
from string import Template

HERE = Path(__file__).resolve().parent
MAX_PAGE_BYTES = 3_500_000


def allowed_by_hash(source: str) -> str:
    return f"'sha256-{base64.b64encode(hashlib.sha256(source.encode()).digest()).decode()}'"


def page_from(parts: Path) -> str:
    script, worker = ((parts / name).read_text(encoding="utf-8") for name in ("main.js", "worker.js"))
    style = (HERE / "page.css").read_text(encoding="utf-8")
    # Only this script and this style may run, and nothing may be requested. The images are the icon and a PNG's SVG.
    policy = (
        f"default-src 'none'; script-src {allowed_by_hash(script)} 'wasm-unsafe-eval'; "
        f"style-src {allowed_by_hash(style)}; img-src data: blob:; worker-src blob:; "
        "base-uri 'none'; form-action 'none'"
    )
    return Template((HERE / "page.html").read_text(encoding="utf-8")).substitute(
        policy=policy,
        style=f"<style>{style}</style>",
        script=f"<script>{script}</script>",
        worker=f'<script id="worker" type="text/plain">{worker}</script>',
        module=base64.b64encode(gzip.compress((parts / "module.wasm").read_bytes(), mtime=0)).decode(),
    )


def main() -> None:
    parts, target = map(Path, sys.argv[1:])
    page = page_from(parts).encode()
    if len(page) > MAX_PAGE_BYTES:
        sys.exit(f"the page has {len(page):,} bytes, and may have {MAX_PAGE_BYTES:,}")
    target.write_bytes(page)


if __name__ == "__main__":
    main()
