"""Light and dark palettes, the font and the icons."""

from functools import cache
from string import Template
from typing import NamedTuple

from PySide6.QtCore import Qt
from PySide6.QtGui import QColor, QFont, QFontDatabase, QGuiApplication, QIcon, QPalette
from PySide6.QtSvg import QSvgRenderer
from PySide6.QtWidgets import QApplication

from resources import FOLDER, read_toml


class Colours(NamedTuple):
    window: str
    card: str
    line: str  # between rows
    edge: str  # round a control
    text: str
    muted: str
    faint: str
    accent: str
    on_accent: str
    chosen: str
    focus: str
    danger: str
    danger_ground: str
    warning: str
    warning_ground: str
    good: str
    good_ground: str
    sides: tuple[str, str]
    side_grounds: tuple[str, str]
    clashes: tuple[str, ...]  # one for each combat or charge
    band: str  # the dark strip that heads a screen
    on_band: str
    on_band_muted: str
    brass: str  # the band's highlight


LIGHT = Colours(
    window="#f1eee7",
    card="#fffefb",
    line="#e4dfd4",
    edge="#c2bbad",
    text="#21242b",
    muted="#625e57",
    faint="#8b857a",
    accent="#29303d",
    on_accent="#ffffff",
    chosen="#f3e9cf",
    focus="#1a6fd0",
    danger="#a31d2b",
    danger_ground="#fbe1e1",
    warning="#725000",
    warning_ground="#fbedc2",
    good="#1f6340",
    good_ground="#ddefe0",
    sides=("#27609f", "#a8481c"),
    side_grounds=("#e1ebf7", "#f9e6d9"),
    clashes=("#7a3e9d", "#0e7272", "#a82a5e", "#5a6b14", "#4650b5", "#7c5a35"),
    band="#21262f",
    on_band="#f6f2e9",
    on_band_muted="#a9adb5",
    brass="#e5bd68",
)
DARK = Colours(
    window="#191b20",
    card="#23262d",
    line="#32363f",
    edge="#505662",
    text="#edeae3",
    muted="#acaeb3",
    faint="#7e828b",
    accent="#e5bd68",
    on_accent="#211a0a",
    chosen="#3e3a2e",
    focus="#7dbcff",
    danger="#ffa5a5",
    danger_ground="#4f252b",
    warning="#f1d084",
    warning_ground="#443a1d",
    good="#99dbb0",
    good_ground="#1f3e2e",
    sides=("#82b4ee", "#f09c6c"),
    side_grounds=("#25364d", "#473026"),
    clashes=("#cba3ec", "#6fd0cb", "#f49bbd", "#bfcf74", "#aab1f7", "#d9b78f"),
    band="#0f1115",
    on_band="#f6f2e9",
    on_band_muted="#9a9ea7",
    brass="#e5bd68",
)
_BODY_PIXELS = 14
# The scale of type, and the height of a control, as multiples of the body text's size.
SCALE = {"small": 0.86, "title": 1.29, "headline": 1.86, "score": 2.9, "control": 2.3}


@cache
def colours() -> Colours:
    dark = QApplication.palette().color(QPalette.ColorRole.Window) == QColor(DARK.window)
    return DARK if dark else LIGHT


@cache
def font_family() -> str:
    """The font that is installed with the app, so that text looks and prints alike everywhere."""
    for path in (FOLDER / "fonts").glob("*.ttf"):
        QFontDatabase.addApplicationFontFromData(path.read_bytes())
    return "Open Sans"


def apply(app: QApplication, scheme: str, text_scale: int) -> None:
    """Sets the app's palette, font and style sheet.

    `scheme` is "light", "dark" or "system"; `text_scale` is a percentage.
    """
    system_is_dark = QGuiApplication.styleHints().colorScheme() == Qt.ColorScheme.Dark
    chosen = DARK if scheme == "dark" or (scheme == "system" and system_is_dark) else LIGHT
    pixels = round(_BODY_PIXELS * text_scale / 100)
    font = QFont(font_family())
    font.setPixelSize(pixels)
    colours.cache_clear()
    app.setPalette(_palette(chosen))
    app.setFont(font)
    sizes = {name: round(pixels * factor) for name, factor in SCALE.items()}
    sizes["inner"] = sizes["control"] - 4  # a style sheet's heights leave out border and padding
    sizes["spin"] = sizes["inner"] - 3  # and Qt adds this much to a spin box
    sides = dict(zip(("first", "second"), chosen.sides, strict=True))
    style = Template((FOLDER / "style.qss").read_text("utf-8"))
    app.setStyleSheet(
        style.substitute(chosen._asdict(), **sizes, **sides, icons=(FOLDER / "icons").as_posix())
    )


def sized(font: QFont, size: str = "", *, bold: bool = False) -> QFont:
    """A copy of the body `font` at one of the sizes in SCALE, for painted text."""
    made = QFont(font)
    made.setPixelSize(round(font.pixelSize() * (SCALE[size] if size else 1)))
    made.setBold(bold)
    return made


def app_icon() -> QIcon:
    return QIcon(str(FOLDER / "icons" / "quarrel.svg"))


@cache
def glyph(name: str, colour: str) -> QSvgRenderer:
    stroke = f'stroke="{colour}" stroke-width="1.6" stroke-linecap="round" stroke-linejoin="round"'
    svg = f'<svg viewBox="0 0 16 16"><path d="{_glyphs()[name]}" fill="none" {stroke}/></svg>'
    return QSvgRenderer(svg.encode())


@cache
def _glyphs() -> dict[str, str]:
    return read_toml(FOLDER / "icons" / "glyphs.toml")


def _palette(chosen: Colours) -> QPalette:
    role = QPalette.ColorRole
    palette = QPalette(QColor(chosen.card), QColor(chosen.window))
    for colour, roles in (
        (chosen.card, (role.Base, role.Button, role.ToolTipBase)),
        (chosen.window, (role.Window, role.AlternateBase)),
        (chosen.text, (role.WindowText, role.Text, role.ButtonText, role.ToolTipText)),
        (chosen.accent, (role.Highlight, role.Accent)),
        (chosen.sides[0], (role.Link,)),
        (chosen.on_accent, (role.HighlightedText,)),
        (chosen.faint, (role.PlaceholderText,)),
    ):
        for each in roles:
            palette.setColor(each, QColor(colour))
    for each in (role.WindowText, role.Text, role.ButtonText):
        palette.setColor(QPalette.ColorGroup.Disabled, each, QColor(chosen.faint))
    return palette
