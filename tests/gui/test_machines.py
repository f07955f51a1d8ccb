import pytest
from armies import battle, hero, machine, part, unit, weapon
from PySide6.QtWidgets import QCheckBox
from volleys import odds, roll
from wizard import aim, logged, shoot

from engine.dice.faces import MISFIRE
from engine.game.actions import characters, combats
from engine.game.log.volley import MachineShot
from engine.rules.effects import Effect
from engine.rules.shooting_effects import MachineDie, ShootingEffect
from engine.terms import Role, UnitType
from engine.text.log_words import entry_text
from gui.dice.target_keys import target_keys


@pytest.fixture
def table(player):
    forged = Effect(shooting=ShootingEffect(may_reroll=frozenset({MachineDie.MISFIRES})))
    ours = [
        machine("Cannon", weapon("cannon", effects=(forged,))),
        machine("Catapult", "stone-thrower"),
        machine("Ballista", "bolt-thrower"),
        unit("Spears", 20, save=5),
    ]
    theirs = [unit("Mob", 20), unit("Brutes", 12, t=4), hero("Chief", ld=9), unit("Runts", 2)]
    game = characters.join(battle(ours, theirs), "1:Chief", "1:Mob")
    return player.launch(combats.engage(game, "0:Spears", "1:Brutes"))


def test_a_stone_on_a_unit_with_a_character_takes_eighteen_inputs_at_most(table):
    aim(table, "Catapult", "Mob").enter(24)
    table.press("4", "A")
    table.type(341)
    assert table.find("Mob: centre").isChecked()
    table.press("Return")
    roll(table, 2, 0, 1, 3, 1, 4).press("Return")
    assert (table.unit("Mob").models, table.unit("Chief").alive) == (16, False)
    assert table.inputs == 18


def test_a_tab_between_two_counts_under_a_template_does_no_harm(table):
    aim(table, "Catapult", "Mob").enter(24)
    table.press("4", "A", "6", "Tab", "4")
    assert (table.find("Mob: wholly").text(), table.find("Mob: partly").text()) == ("6", "4")


def test_typing_replaces_a_count_under_a_template(table):
    aim(table, "Catapult", "Mob").enter(24)
    table.press("4", "A", "6", "4")
    table.click("Mob: wholly")
    table.press("3")
    assert (table.find("Mob: wholly").text(), table.find("Mob: partly").text()) == ("3", "4")
    table.press("Return", "Alt+Left", "5")
    assert table.find("Mob: wholly").text() == "5"


def test_a_cannon_rerolls_a_misfire_and_bounces(table):
    aim(table, "Cannon", "Mob").enter(20)
    table.press("M")
    table.click("Reroll it")
    table.press("4", "6")
    assert (
        table.find("Where the shot goes").text()
        == 'Guessed 20" · Landed 24" away · Stopped 30" away'
    )
    table.click("Models: 3")
    table.click("Models: 1")
    assert "Chief wounded 14%" in odds(table)
    table.click("Next")
    assert "Look out, Sir!" in table.text()
    roll(table, 0, 3, 1, 3).press("Return")
    assert (table.unit("Mob").models, table.unit("Chief").alive) == (17, False)
    volley = table.game.log[-1]
    assert volley.flight == MachineShot(20, 24, 30)
    assert volley.rolls[0].discarded == (MISFIRE,)


def test_a_misfire_costs_turns(table):
    aim(table, "Catapult", "Mob").press("Return", "M", "H", "2", "Return")
    assert table.unit("Catapult").count(Role.CREW) == 2
    table.press("Shift+G")
    assert "loses this turn" in aim(table, "Catapult", "Mob").find("Why it may not shoot").text()


def test_typed_casualties_can_record_a_misfire(table):
    aim(table, "Catapult", "Mob").press("K")
    table.choose("Misfire", "this turn or next")
    table.click("Next")
    assert (table.unit("Catapult").count(Role.CREW), table.unit("Catapult").ready_round) == (2, 3)
    assert "Misfire: fires no more this turn or next" in logged(table)


def test_a_template_whose_casualties_were_typed_claims_no_hits(table):
    aim(table, "Catapult", "Mob").press("K", "4", "Return")
    assert logged(table) == "Stone thrower. 4 slain."
    assert table.game.log[-1].salvos[0].shots == 0


def test_a_bolt_goes_through_ranks(table):
    aim(table, "Ballista", "Mob").fill("Ranks", 3)
    table.press("Return")
    roll(table, 1, 1, 1, 1).press("Return")
    assert table.unit("Mob").models == 17
    assert [each.needed for each in table.game.log[-1].rolls] == [4, 2, 2, 3]


def test_a_stone_scatters_onto_a_combat(table):
    aim(table, "Catapult", "Mob").press("Return", "8", "A")
    table.click("Another unit…")
    table.pick("Theirs", "Brutes")
    table.type(8)
    table.click("Brutes: centre")
    table.click("Brutes: in base contact")
    assert "divided between the sides" in table.text()
    table.press("Return")
    assert "Roll 4 dice to wound: 4+" in table.text()
    assert "Roll 4 dice to wound: 3+" in roll(table, 3).text()
    assert "Brutes must test for panic" in roll(table, 2).text()
    table.press("Return")
    assert (table.unit("Brutes").models, table.unit("Spears").models) == (9, 18)


def test_a_ratling_gun_rolls_on_until_it_fires_wild_at_its_friends(player):
    player.launch(battle([unit("Team", 1, "ratling-gun"), unit("Slaves")], [unit("Mob", 20)]))
    shoot(player, "Team").press("3")
    player.click("Roll another die")
    player.press("3")
    assert "Who takes the 6 hits?" in player.text()
    player.click("Choose the unit…")
    player.pick("Ours", "Slaves")
    roll(player, 4).press("Return")
    assert (player.unit("Slaves").models, player.unit("Mob").models) == (6, 20)


def test_a_salamander_that_misfires_eats_its_handlers_while_the_other_fires(player):
    beasts = unit("Beasts", 2, weapon("salamander"), type=UnitType.MONSTER, crew=part("Skinks", 6))
    shoot(player.launch(battle([beasts], [unit("Mob", 20)])), "Beasts").press("M", "2", "6")
    roll(player, 3).press("Return")
    assert (player.unit("Beasts").count(Role.CREW), player.unit("Mob").models) == (4, 17)


def test_a_misfire_is_the_result_and_a_wreck_is_not_a_casualty(table):
    aim(table, "Catapult", "Mob").press("Return", "M", "1")
    assert table.find("Result").text() == "Misfire"
    assert "Catapult is destroyed." in table.text()
    table.press("Return")
    told = entry_text(table.game, table.game.log[-1])[1]
    assert "Misfire: destroyed" in told
    assert "slain" not in told


def test_a_machine_as_a_target_shows_its_crews_score_too(player):
    player.launch(battle([unit("Bows", 10, "bow")], [machine("Gun", "cannon"), unit("Mob")]))
    shoot(player, "Bows")
    player.idle()
    assert player.find("Targets").topLevelItem(0).text(4) == "– / 4+"
    player.press("1", "3")
    assert "How many strike Crew?" in player.text()


def test_a_shot_with_no_template_lands_on_one_model(player):
    diver = machine("Diver", weapon("stone-thrower", hits="D6", centre=None))
    aim(player.launch(battle([diver], [unit("Mob", 20)])), "Diver", "Mob").enter(24)
    player.press("4", "H", "5")
    assert player.find("Mob: wholly").text() == "1"


@pytest.mark.parametrize(("served", "left"), [(True, 0), (False, 1)])
def test_an_engineer_dies_with_a_machine_whose_misfire_is_typed(player, served, left):
    ours = [
        machine("Cannon", "great-cannon", book="empire"),
        hero("Master Engineer", book="empire"),
    ]
    game = characters.join(battle(ours, [unit("Mob")]), "0:Master Engineer", "0:Cannon")
    aim(player.launch(game), "Cannon", "Mob").press("K")
    assert not any(
        "dies" in b.text() for b in player.front.findChildren(QCheckBox) if b.isVisible()
    )
    player.choose("Misfire", "estroyed")
    if not served:
        player.click("Master Engineer crewed or helped it, and dies")
    player.click("Next")
    assert player.unit("Master Engineer").count() == left


def test_a_guess_takes_its_targets_key(table):
    table.answer("Guess weapons", "Guess")
    table.find("Cannon: target").setFocus()
    table.press(target_keys(table.game, 1)["1:Runts"], "Tab")
    table.enter(20)
    assert table.unit("Cannon").guess.target == "1:Runts"
