"""Carries out the engine's options, and lists them in menus in which each has a key."""

from collections import Counter
from collections.abc import Sequence
from functools import partial
from string import ascii_uppercase

from PySide6.QtCore import QPoint, Qt
from PySide6.QtWidgets import QMenu

from engine.game.state.game import Game
from engine.sequence.duty import Option
from gui.board import launch
from gui.board.army_list import ArmyList
from gui.dice.target_keys import target_keys
from gui.session.session import Session
from gui.widgets.controls import PopupMenu, add_action, literal, pop_up, shorten

_KEYS = "123456789" + ascii_uppercase
_LONGEST = 90  # letters


def choose(session: Session, title: str, option: Option, where: QPoint) -> None:
    """Applies the option, opens its page or offers its choices. `title` begins the undo name."""
    if option.apply:
        session.commit(f"{title}: {option.label}", option.apply())
    elif option.opens:
        launch.open_page(session, option)
    else:
        offer(session, f"{title}, {option.label}", option.choices, where)


def offer(session: Session, title: str, options: Sequence[Option], where: QPoint) -> None:
    """An option that picks a unit is also chosen by a click on that unit's row."""
    picks = {each.unit: each for each in reversed(options) if each.unit and not each.opens}
    armies = session.widget.findChildren(ArmyList)

    def pick_at(point: QPoint) -> None:
        for key in picks.keys() & {army.unit_at(point) for army in armies}:
            choose(session, title, picks[key], where)

    def fill(menu: PopupMenu) -> None:
        if picks:
            menu.setAttribute(Qt.WidgetAttribute.WA_NoMouseReplay)
            menu.clicked_outside.connect(pick_at)
        menu.addAction(literal(shorten(title, _LONGEST))).setEnabled(False)
        menu.addSeparator()
        add_options(menu, session, title, options, where)
        if not options:
            menu.addAction("Nobody").setEnabled(False)

    menu, keys = pop_up(session.widget, fill, where), _unit_keys(session.game, options)
    for army in armies:
        if any(row.key in picks for row in army.rows):
            _move_clear_of(menu, army)
            army.show_keys({unit_id: keys.get(unit_id, "") for unit_id in picks})
            menu.aboutToHide.connect(partial(army.show_keys, None))


def _unit_keys(game: Game, options: Sequence[Option]) -> dict[str, str]:
    """The keys of the units that one option each picks: the same as when they are targets."""
    picked = Counter(each.unit for each in options if each.unit and not (each.key or each.opens))
    sides = {game.units[unit_id].side for unit_id in picked}
    keys = target_keys(game, sides.pop()) if len(sides) == 1 else {}
    taken = {option.key for option in options}
    return {unit: key for unit, key in keys.items() if picked[unit] == 1 and key not in taken}


def _move_clear_of(menu: QMenu, army: ArmyList) -> None:
    """Towards the middle of the board."""
    left, board = army.mapToGlobal(QPoint()).x(), army.window().geometry()
    if left > board.center().x():
        menu.move(max(min(menu.x(), left - menu.width()), board.left()), menu.y())
    else:
        menu.move(min(max(menu.x(), left + army.width()), board.right() - menu.width()), menu.y())


def add_options(
    menu: QMenu, session: Session, title: str, options: Sequence[Option], where: QPoint
) -> None:
    """Adds the options to the menu, even forbidden ones, since players may overrule the rule."""
    of_units = _unit_keys(session.game, options)
    taken = {*(option.key for option in options), *of_units.values()}
    taken |= {action.text().partition("\t")[2] for action in menu.actions()}
    spare = (key for key in _KEYS if key not in taken)
    for option in options:
        text = shorten(option.label, _LONGEST) + "…" * (option.apply is None)
        refusal = f" ({option.refusal})" if option.refusal else ""
        key = option.key or of_units.get(option.unit) or next(spare, "")
        text = f"{literal(text + refusal)}\t{key}"
        add_action(menu, text, partial(choose, session, title, option, where), checked=option.is_on)
