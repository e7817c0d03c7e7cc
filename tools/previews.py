"""Draws the pictures of links' previews, from the site's own styles and icons.

A chat may crop one to a square, so all that matters is in the middle 630 px. None has the site's
name, which its owner may change.
"""

import re
import shutil
import tempfile
from pathlib import Path

from playwright.sync_api import Browser, Playwright, sync_playwright

ROOT = Path(__file__).parents[1]
STATIC = ROOT / "wordgames/static"
FACES = {"o": "own", "x": "opponent", "b": "bull", "c": "cow", "_": "blank", ".": ""}
STYLE = """
body { display: grid; place-content: center; justify-items: center; gap: 14px; height: 630px;
  margin: 0; overflow: hidden; background: var(--page); color: var(--ink);
  font-family: var(--font); --tile: 100px }
h1 { margin: 14px 0 0; font-size: 74px; font-weight: 900; line-height: 1.1; text-align: center }
.tile { box-sizing: border-box; border-width: 3px }
.sign { width: 230px; height: 230px; margin-bottom: 10px; fill: none; stroke: var(--accent);
  stroke-width: 1.8; stroke-linecap: round; stroke-linejoin: round }
"""


def tiles(word: str, faces: str) -> str:
    pairs = zip(word, faces, strict=True)
    row = "".join(f'<span class="tile {FACES[face]}">{letter}</span>' for letter, face in pairs)
    return f'<div class="tiles">{row}</div>'


def sign(name: str) -> str:
    icons = (ROOT / "templates/site/icons.html").read_text(encoding="utf-8")
    (path,) = re.findall(rf'<path id="icon-{name}".*?/>', icons)
    return f'<svg class="sign" viewBox="0 0 24 24">{path}</svg>'


LOGO = f'<img class="sign" src="{(STATIC / "icons/logo.svg").as_uri()}">'
PICTURES = {
    "site": (LOGO + tiles("слова", "oo.cx"), "Сыграем?"),
    "slovoboy": (
        tiles("битва", "xxxxx") + tiles("слово", "o..xx") + tiles("буква", "ooooo"),
        "СловоБой",
    ),
    "bulls": (
        tiles("ветка", ".....") + tiles("крыша", ".....") + tiles("крупа", "bbbbb"),
        "Быки и коровы",
    ),
    "daily": (sign("calendar") + tiles("?????", "....."), "Слово дня"),
    "word": (sign("lock") + tiles("?????", "_____"), "Отгадайте<br>моё слово"),
    "club": (sign("users") + tiles("клуб", "oxco"), "Играем вместе"),
    "tournament": (sign("trophy") + tiles("кубок", "ooxxc"), "Турнир"),
    "puzzle": (sign("bulb") + tiles("ход?", "ooo_"), "Задача"),
}


def launch(playwright: Playwright) -> Browser:
    program = shutil.which("chromium-headless-shell") or shutil.which("chromium")
    return playwright.chromium.launch(executable_path=program)


def main() -> None:
    sheets = [(STATIC / f"css/{name}.css").as_uri() for name in ("tokens", "tiles")]
    head = "".join(f'<link rel="stylesheet" href="{sheet}">' for sheet in sheets)
    head = f'<!doctype html><meta charset="utf-8">{head}<style>{STYLE}</style>'
    with sync_playwright() as playwright, tempfile.TemporaryDirectory() as folder:
        page = launch(playwright).new_page(viewport={"width": 1200, "height": 630})
        for name, (figure, caption) in PICTURES.items():
            source = Path(folder, f"{name}.html")
            source.write_text(f"{head}<body>{figure}<h1>{caption}</h1>", encoding="utf-8")
            page.goto(source.as_uri())
            page.evaluate("document.fonts.ready")
            page.screenshot(path=STATIC / f"previews/{name}.png")


if __name__ == "__main__":
    main()
