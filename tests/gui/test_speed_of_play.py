"""Each common task, within its budget of keys and clicks."""

from contextlib import contextmanager

import pytest
from armies import battle, unit
from volleys import scores

from engine.game.log.volley import Occasion
from engine.game.state.unit_state import TurnAction
from engine.game.turn import Phase, Turn
from engine.rules.core import Core
from engine.terms import Band, Cover


def game(phase=Phase.SHOOTING):
    ours = [unit("Archers", 10, "bow"), unit("Spears", 20)]
    return battle(ours, [unit("Mob", 40, "bow", save=5), unit("Wolves", 30)], phase)


@contextmanager
def at_most(player, inputs):
    before = player.inputs
    yield
    assert player.inputs - before <= inputs
    assert player.inputs > before


def new_volley(player):
    player.click_card("Archers", "Shoot")
    player.click_row("Mob")
    player.press("L", "C")
    player.type(431)
    player.press("Return")


def test_a_new_volley_with_real_dice(player):
    player.launch(game())
    with at_most(player, 8):
        new_volley(player)
    (salvo,) = player.game.log[-1].salvos
    assert (salvo.band, salvo.cover, salvo.to_hit.needed) == (Band.LONG, Cover.SOFT, 6)
    assert player.unit("Mob").models == 38


@pytest.mark.parametrize("keys", [("R", "Return"), ("K", "2", "Return")], ids=["rolled", "typed"])
def test_the_same_volley_as_last_turn(player, keys):
    new_volley(player.launch(game()))
    player.press("Shift+G")
    with at_most(player, 5):
        player.click_card("Archers", "Again", "Still to do")
        player.press(*keys)
    first, again = player.game.log
    assert again.turn.round == 2
    assert again.salvos == first.salvos


def test_a_repeated_volley_checks_its_modifiers_and_legality_afresh(player):
    new_volley(player.launch(game()))
    player.press("Shift+G")
    player.click_card("Archers")
    player.press("M", "R")
    assert scores(player)[0] == "6, 4+"
    player.press("Esc")
    player.click_card("Spears")
    player.press("E", "1")
    player.click_card("Archers")
    player.press("R")
    assert "Mob is in close combat" in player.find("Why it may not shoot").text()


def test_declaring_a_charge_and_opening_its_stand_and_shoot(player):
    player.launch(game(Phase.MOVEMENT))
    with at_most(player, 5):
        player.click_card("Spears")
        player.press("C", "1", "S")
    assert player.front.windowTitle() == Occasion.STAND_AND_SHOOT.capitalize()
    assert scores(player)[0] == "5+"


@pytest.mark.parametrize("by_mouse", [True, False])
def test_marking_a_unit_moved(player, by_mouse):
    player.launch(game(Phase.MOVEMENT))
    with at_most(player, 2):
        player.click_card("Spears", "Moved" if by_mouse else None)
        player.press(*[] if by_mouse else ["M"])
    assert player.unit("Spears").actions == {TurnAction.MOVED}


def test_taking_off_a_model(player):
    player.launch(game())
    with at_most(player, 2):
        player.click_card("Mob", "lose main")
    assert player.unit("Mob").models == 39


def test_going_on_to_my_next_shooting_phase(player):
    player.launch(game())
    with at_most(player, 2):
        player.press("Shift+G")
    assert player.game.turn == Turn(2, 0, Phase.SHOOTING)


def test_a_turn_in_which_nothing_happens(player):
    player.launch(game(Phase.COMBAT)).press("N")
    assert player.game.turn.side == 1
    with at_most(player, 2):
        player.press("N", "N")
    assert (player.game.turn.round, player.game.turn.side) == (2, 0)


def test_an_orc_armys_animosity_and_moves(player):
    mobs = [unit(f"Mob {n}", 20, *["bow"] * (n % 2), rules=[Core.ANIMOSITY]) for n in range(8)]
    player.launch(battle(mobs, [unit("Spears")], Phase.START))
    with at_most(player, 3):
        player.answer("Animosity", "None rolled a 1")
        player.press("N")
        player.answer("Remaining moves", "The rest moved")
    assert not player.to_do()
    assert "Moved" in player.reads("Mob 7")
