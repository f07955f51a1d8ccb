"""Opens the game's dialogs. Each is imported on first use, so that the board appears sooner."""

from collections.abc import Sequence
from importlib import import_module

from engine.game.log.volley import Occasion, Volley
from engine.game.state.unit_state import UnitState
from engine.rules.reference import pages
from engine.sequence.duty import Option, PageKind
from engine.shooting.phase import has_yet_to_shoot
from gui.magic.launch import open_magic
from gui.session.session import Session
from gui.shooting.entry import shoot, shoot_again, take_path_hits

ENDING = "End the game"  # the undo step of the result dialog


def warm_up(session: Session) -> None:
    """Loads the pages early, so the first volley, combat and spell are as quick as the rest."""
    from gui.shooting import spare

    spare.renew(session)
    for module in ("gui.combat.dialog", "gui.magic.page"):
        import_module(module)
    pages()


def expect_a_shot(session: Session, units: Sequence[UnitState]) -> None:
    """Gets the wizard ready for the first of the selected units, if it is yet to shoot."""
    if units and has_yet_to_shoot(session.game.public, units[0]):
        from gui.shooting import spare

        spare.expect(session, units[0])


def open_page(session: Session, option: Option) -> None:
    match option.opens, session.game.units.get(option.unit), option.entry:
        case PageKind.GUESS, _, _:
            guess(session)
        case PageKind.MAGIC, _, _:
            open_magic(session)
        case PageKind.SHOOT, UnitState() as unit, _:
            shoot(session, unit)
        case PageKind.SHOOT_AGAIN, UnitState() as unit, _:
            shoot_again(session, unit)
        case PageKind.STAND_AND_SHOOT, UnitState() as unit, _:
            shoot(session, unit, Occasion.STAND_AND_SHOOT)
        case PageKind.SUPPORT_FIRE, UnitState() as unit, _:
            shoot(session, unit, Occasion.OUT_OF_SEQUENCE)
        case PageKind.HITS, _, _ if option.hits:
            take_path_hits(session, option.hits)
        case PageKind.FIGHT, UnitState() as unit, _:
            fight(session, unit)
        case PageKind.PURSUE, _, int() as at:
            amend_round(session, at)
        case _:
            raise ValueError(f"{option.label!r} does not say what {option.opens} is for")


def guess(session: Session) -> None:
    from gui.board.guesses import GuessDialog

    GuessDialog(session).open()


def fight(session: Session, unit: UnitState) -> None:
    from gui.combat import dialog

    dialog.fight(session, unit)


def amend_round(session: Session, at: int) -> None:
    from gui.combat import dialog

    dialog.amend(session, at)


def strike_out_round(session: Session, at: int) -> None:
    from gui.combat import dialog

    dialog.strike_out(session, at)


def weigh_a_charge(session: Session, unit: UnitState) -> None:
    from gui.combat.charge_odds import should_i_charge

    should_i_charge(session, session.game.host(unit))


def enter_losses(session: Session, unit: UnitState) -> None:
    from gui.board import unit_dialogs

    unit_dialogs.enter_losses(session, unit)


def take_hits(session: Session, unit: UnitState) -> None:
    from gui.board import unit_dialogs

    unit_dialogs.take_hits(session, unit)


def set_formation(session: Session, unit: UnitState) -> None:
    from gui.board import unit_dialogs

    unit_dialogs.set_formation(session, unit)


def correct(session: Session, unit: UnitState) -> None:
    from gui.board import unit_dialogs

    unit_dialogs.correct(session, unit)


def add_effect(session: Session, unit: UnitState) -> None:
    from gui.board.effect import EffectDialog

    EffectDialog(session, unit).open()


def look_at_items(session: Session, unit: UnitState) -> None:
    from gui.rules.private_look import PrivateLook

    members = [member.id for member in session.game.members(unit)]
    PrivateLook(session.widget, session.library, session.game, members, session.commit).open()


def read_rule(session: Session, page: str) -> None:
    from gui.rules.reference import ReferenceDialog

    ReferenceDialog(session.widget, page).open()


def print_summary(session: Session, volley: Volley | None = None) -> None:
    from gui.printing.preview import preview_game

    preview_game(session.widget.window(), session.preferences, session.game, volley=volley)


def print_report(session: Session) -> None:
    from gui.printing.preview import Printout, preview_game

    preview_game(session.widget.window(), session.preferences, session.game, Printout.REPORT)
