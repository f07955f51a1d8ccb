"""Who strikes whom, with what and when: all that the cases' form cannot express."""

import pytest
from armies import battle, hero, listed, machine, part, unit
from data_forms import rule
from fights import Faces, clash, needs, points, round_of, row_of, typed, with_fighting

from engine.army.unit import Doubt, ListedRule, Riding
from engine.combat import procedure
from engine.combat.casualties import wounds_in_a_challenge
from engine.combat.challenges import Challenges
from engine.combat.finish import finished
from engine.combat.match_up import RoundKind, match_ups
from engine.combat.secrets import shown
from engine.combat.weapons import choices
from engine.dice.amounts import Wounds
from engine.dice.scores import Adjustments
from engine.game.actions import combats, special_rules
from engine.game.log.combat import AttackAllocation, CombatResult, Fate, Struck, UnitOutcome, Who
from engine.game.state.combat import Contact, Position
from engine.rules.combat_effects import ChallengeRule, CombatEffect, Melee, SpecialAttack
from engine.rules.conditions import Stats, When
from engine.rules.effects import Effect, Reach
from engine.rules.rule import Rule, RuleKind
from engine.terms import Armour, Role, Size, Stat, UnitType
from engine.text.blow_words import attacks_reasons, gaps_text
from engine.value import replace

MEN, FOES = "0:men", "1:foes"
SHIELDED = [Armour.LIGHT, Armour.SHIELD]
DRAWN = CombatResult()


def men(models=20, *weapons, **figures):
    return unit("men", models, *weapons, **figures)


def foes(models=20, **figures):
    return unit("foes", models, **figures)


def magic_weapon(name, *effects, **melee):
    rule = Rule(name, name, kind=RuleKind.ITEM, effects=effects, melee=Melee(**melee))
    return ListedRule(name, meaning=rule)


def with_combat(name, **fields):
    return listed(name, Effect(combat=CombatEffect(**fields)))


def all_needs(fight, key):
    return [needs(row) for row in fight.exchange.rows if row.line.striker.unit == key]


def test_a_pistol_is_one_strong_attack_in_the_first_round_and_then_a_second_hand_weapon():
    game = clash([men(20, "pistol")], [foes(save=4)])
    assert all_needs(round_of(game), MEN) == [("5", 4, 4, 4), ("5", 4, 3, 6)]
    assert all_needs(round_of(with_fighting(game, MEN, rounds=1)), MEN) == [("10", 4, 4, 4)]


def test_with_a_pair_of_pistols_every_first_attack_is_strong_and_riders_get_no_extra_one():
    pair = {"rules": ["Brace of pistols"]}
    assert all_needs(round_of(clash([men(**pair)], [foes(save=4)])), MEN) == [("10", 4, 3, 6)]
    riders = men(5, type=UnitType.CAVALRY, **pair)
    assert all_needs(round_of(clash([riders], [foes(save=4)])), MEN) == [("5", 4, 3, 6)]


def test_the_chosen_weapon_decides_the_shield_and_is_remembered():
    game = clash([men()], [foes(rules=["Halberd"], armour=SHIELDED)])
    assert needs(row_of(round_of(game), MEN))[3] == 6
    game = combats.choose_weapon(game, FOES, Role.MAIN, "hand-weapon")
    later = round_of(finished(round_of(game, result=DRAWN)))
    assert (needs(row_of(later, MEN))[3], row_of(later, FOES).line.weapon) == (4, "Hand weapon")


def test_a_magic_weapon_must_be_used_is_magical_and_does_not_parry():
    sword = magic_weapon("Sword", Effect(strength=1), like="hand-weapon")
    lord = hero("men", rules=[sword, "Great weapon"], armour=SHIELDED)
    game = clash([lord], [foes(rules=["Ethereal"])])
    assert [weapon.name for weapon in choices(game, game.units[MEN], Role.MAIN)] == ["Sword"]
    assert needs(row_of(round_of(game), MEN))[2] == 3
    assert needs(row_of(round_of(game), FOES))[3] == 5


def test_a_weapon_can_be_used_in_two_ways_and_made_ordinary():
    sword = magic_weapon("Sword", Effect(strength=1), like="hand-weapon", or_like=("halberd",))
    dull = listed("Dulling", Effect(incoming=True, cancels=frozenset({"magic-weapon"})))

    def strength(*rules):
        game = clash([hero("men", rules=[sword])], [foes(rules=rules)])
        game = combats.choose_weapon(game, MEN, Role.MAIN, "Sword/halberd")
        return row_of(round_of(game), MEN).blow.damage.strength

    assert (strength(), strength(dull)) == (5, 4)


def test_a_special_attack_can_take_the_place_of_the_others():
    vomit = SpecialAttack(automatic=True, strength=5, rules=("no-armour-save",), instead=True)
    game = clash([men(3, a=3, rules=[with_combat("Vomit", special_attack=vomit)])], [foes(save=2)])
    assert all_needs(round_of(game), MEN) == [("9", 4, 4, 2)]
    chosen = round_of(game, specials={Who(MEN).key: "Vomit"})
    assert all_needs(chosen, MEN) == [("3", 1, 2, None)]


def test_a_champion_rolls_with_his_troopers_if_he_can_and_strikes_when_they_are_slain():
    alike = round_of(clash([men()], [foes(champion=part("Boss", a=2))]))
    assert all_needs(alike, FOES) == [("6", 4, 4, None)]
    assert all_needs(typed(alike, 9), FOES) == [("2", 4, 4, None)]
    better = round_of(clash([men()], [foes(champion=part("Boss", a=2, ws=4))]))
    assert all_needs(better, FOES) == [("4", 4, 4, None), ("2", 3, 4, None)]


def test_spare_wounds_on_a_champion_are_lost_and_his_own_are_kept_apart():
    ogres = foes(4, w=3, size=Size.MONSTROUS, champion=part("Crusher", w=3))
    aims = (AttackAllocation(Who(MEN), Who(FOES, Role.CHAMPION), 2),)
    fight = round_of(clash([men()], [ogres]), aims=aims, result=DRAWN)
    assert [attacks for attacks, *_ in all_needs(fight, MEN)] == ["3", "2"]
    wounded = finished(typed(fight, 1, 2))
    assert (wounded.units[FOES].count(), wounded.units[FOES].has_champion) == (4, True)
    again = typed(round_of(wounded, aims=aims), 0, 5)
    assert points(again, 0)["wounds"] == 1
    slain = finished(again.entering(replace(again.entered, result=DRAWN))).units[FOES]
    assert (slain.count(), slain.wounds(), slain.has_champion) == (3, 8, False)


def test_wounds_on_troopers_reach_the_champion_last_and_a_character_never():
    led = [foes(3, champion=part("Boss")), hero("lord")]
    fight = typed(round_of(clash([men()], led, joins=["1:lord"])), 9)
    assert points(fight, 0)["wounds"] == 3
    assert [each.id for each in fight.sides[1].units] == ["1:lord"]
    assert list(fight.aftermath.tests) == ["1:lord"]


def test_a_character_divides_his_attacks():
    aims = (AttackAllocation(Who(MEN), Who("1:lord"), 1),)
    game = clash([hero("men", a=3)], [foes(), hero("lord", ws=7)], joins=["1:lord"])
    assert all_needs(round_of(game, aims=aims), MEN) == [("2", 4, 4, None), ("1", 5, 5, None)]


def test_a_rider_and_his_monster_fight_and_fall_apart():
    dragon = part("Dragon", ws=6, s=6, t=6, w=6, a=5, size=Size.LARGE)
    game = clash([men()], [hero("foes", mount=dragon)])
    assert needs(row_of(round_of(game), MEN))[2] == 5
    assert (
        needs(
            row_of(round_of(game, aims=(AttackAllocation(Who(MEN), Who(FOES, Role.MOUNT)),)), MEN)
        )[2]
        == 6
    )
    fight = typed(round_of(game), 4)
    assert points(fight, 0)["wounds"] == 2
    assert (row_of(fight, FOES).strikes, row_of(fight, FOES, Role.MOUNT).strikes) == (False, True)


def test_a_ridden_monster_shares_its_riders_frenzy_and_a_steed_does_not():
    def attacks(wounds):
        game = clash([hero("men", rules=["Frenzy"], mount=part("Mount", w=wounds))], [foes()])
        return row_of(round_of(game), MEN, Role.MOUNT).attacks_made

    assert (attacks(3), attacks(1)) == ("2", "1")


def test_a_centaur_is_mounted_only_with_a_spear():
    on_foot = Effect(
        When(weapon=frozenset({"hand-weapon"})), combat=CombatEffect(fights_on_foot=True)
    )
    game = clash([men(rules=["Spear", listed("Centaur", on_foot)], armour=SHIELDED)], [foes()])

    def strength_and_save(game):
        return row_of(round_of(game), MEN).blow.damage.strength, needs(
            row_of(round_of(game), FOES)
        )[3]

    assert strength_and_save(game) == (4, 5)
    assert strength_and_save(combats.choose_weapon(game, MEN, Role.MAIN, "hand-weapon")) == (3, 4)


def test_what_a_list_leaves_out_is_named():
    fight = round_of(clash([men(5, type=UnitType.CAVALRY)], [foes(a="*", i="")]))
    assert gaps_text(fight) == (
        "Not in the list, and so not counted: the attacks of the mounts of men, "
        "the Attacks of foes, the Initiative of foes."
    )
    assert not gaps_text(round_of(clash([men(a="D6+1")], [foes()])))


def chariot(name, **figures):
    crew, team = part("Crew", 2, ws=4, rules=["Spear"]), part("Wolves", 2)
    hull = {"ws": "", "a": "", "s": 5, "t": 4, "w": 3} | figures
    return unit(name, 1, type=UnitType.CHARIOT, crew=crew, mount=team, **hull)


def test_a_chariot_has_impact_hits_crew_and_beasts_and_is_hit_on_its_crews_skill():
    fight = round_of(clash([chariot("men")], [foes(ws=4)]))
    assert all_needs(fight, MEN) == [("D6", 1, 2, None), ("2", 4, 3, None), ("2", 4, 4, None)]
    assert needs(row_of(fight, FOES))[:2] == ("4", 4)
    flanked = round_of(clash([men()], [chariot("foes")], Position.FLANK))
    assert [line.striker.role for line in flanked.lines if line.side] == [Role.CREW]


def test_impact_hits_spare_a_champion_and_fall_on_a_mount():
    few = typed(round_of(clash([chariot("men")], [foes(2, champion=part("Boss"))])), 6)
    assert points(few, 0)["wounds"] == 1
    rider = round_of(clash([chariot("men")], [hero("foes", mount=part("Griffon", w=4))]))
    assert rider.exchange.rows[0].target.pool.who == Who(FOES, Role.MOUNT)


def test_a_character_is_thrown_only_from_a_chariot_that_is_destroyed():
    lord = hero("foes", mount=part("Chariot", s=5, w=4, a="", ws=""), riding=Riding.CHARIOT)
    fight = round_of(
        clash([men(s=7)], [lord]), aims=(AttackAllocation(Who(MEN), Who(FOES, Role.MOUNT)),)
    )
    assert not fight.exchange.rows[-1].strikes
    assert needs(typed(fight, 4).exchange.rows[-1]) == ("1", 1, 3, None)


def test_only_a_machines_crew_fight_and_are_fought():
    fight = round_of(clash([men()], [machine("foes", "cannon")]))
    assert row_of(fight, MEN).target.pool.who == Who(FOES, Role.CREW)
    assert all_needs(fight, FOES) == [("3", 4, 4, None)]


def test_as_many_fight_as_fit():
    def attacks(ours, theirs, side=Position.FRONT):
        fight = round_of(clash([ours], [theirs], side))
        return [row_of(fight, key).attacks_made for key in (MEN, FOES)]

    assert attacks(men(frontage=10), foes()) == ["7", "5"]
    assert attacks(men(), hero("foes")) == ["3", "1"]
    assert attacks(men(), foes(15), Position.FLANK) == ["5", "3"]


def test_the_slain_come_off_the_side_that_they_fell_on():
    game = clash([men(), unit("flankers", 5)], [foes()])
    fight = round_of(combats.engage(game, "0:flankers", FOES, Position.FLANK))

    def striking_back(*wounds):
        return [attacks for attacks, *_ in all_needs(typed(fight, *wounds), FOES)]

    assert striking_back() == ["5", "3"]
    assert striking_back(0, 2) == ["5", "1"]
    assert striking_back(0, 4) == ["4", "0"]


def test_a_pursuer_waits_for_the_later_charger_that_it_strikes():
    game = clash([men(), hero("lord")], [foes(), unit("rescuers", 5)])
    game = with_fighting(game, MEN, charged_on=-1)
    fight = round_of(combats.engage(game, "1:rescuers", MEN, Position.FLANK))
    order = [(line.striker.unit, line.enemy) for line in fight.lines]
    assert order == [(MEN, FOES), ("1:rescuers", MEN), (MEN, "1:rescuers"), (FOES, MEN)]


def test_lapping_round_scores_the_flank_but_cancels_no_ranks():
    game = clash([men()], [foes()])
    fight = round_of(combats.set_contact(game, MEN, FOES, Contact(Position.FLANK, lapping=True)))
    assert (points(fight, 0), points(fight, 1)) == ({"ranks": 3, "flank": 1}, {"ranks": 3})


@pytest.mark.parametrize(("slain", "flank"), [(1, 1), (2, None)])
def test_a_flank_scores_only_while_the_flanked_unit_lives(slain, flank):
    game = clash([men()], [foes(2), unit("rest", 20)], Position.FLANK)
    fight = round_of(combats.engage(game, MEN, "1:rest"))
    first = next(line for line in fight.lines if line.striker.unit == MEN)
    fight = fight.entering(replace(fight.entered, struck={first.key: Struck(slain)}))
    assert fight.aftermath.game.units[FOES].count() == 2 - slain
    assert points(fight, 0).get("flank") == flank


def test_the_players_overrule_attacks_and_scores():
    fight = round_of(clash([men()], [foes(save=5)]))
    key = fight.lines[0].key
    entered = replace(fight.entered, attacks={key: 9}, adjust={key: Adjustments(-5, 1, 1)})
    assert needs(row_of(fight.entering(entered), MEN)) == ("9", 6, 3, 4)


def test_a_missing_figure_is_named_and_the_round_can_still_be_settled():
    fight = round_of(clash([men()], [foes(ws="")]), result=CombatResult(winner=0, margin=9))
    assert (fight.missing.unit, fight.missing.stat, fight.lines) == (FOES, Stat.WS, [])
    assert finished(fight).units[FOES].fleeing


def test_regeneration_comes_before_the_result_unless_fire_stops_it():
    trolls = foes(3, w=3, rules=["Regeneration"])
    fight = typed(round_of(clash([men()], [trolls]), regenerated={Who(FOES).key: 3}), 4)
    assert row_of(fight, FOES).attacks_made == "2"
    assert points(fight, 0)["wounds"] == 1
    burnt = typed(round_of(clash([men(rules=["Flaming"])], [trolls])), 4)
    assert (burnt.exchange.regeneration, burnt.aftermath.game.units[FOES].burnt) == ([], True)


LORD, BOSS = Who("0:lord"), Who(FOES, Role.CHAMPION)


def led(*rules, theirs=None, **figures):
    lord = hero("lord", rules=rules, **{"a": 3} | figures)
    return clash([men(), lord], [theirs or foes(champion=part("Boss", a=2))], joins=[LORD.unit])


def test_duellists_strike_only_each_other_with_their_mounts():
    fight = round_of(led(mount=part("Steed")), challenge=(LORD, BOSS))
    struck = {row.line.striker: row.target.pool.who for row in fight.exchange.rows}
    assert struck == {
        Who(MEN): Who(FOES),
        LORD: BOSS,
        Who(LORD.unit, Role.MOUNT): BOSS,
        Who(FOES): Who(MEN),
        BOSS: LORD,
    }
    scored = points(typed(fight, 0, 3, 1), 0)
    assert (scored["wounds"], scored["overkill"]) == (1, 3)


def test_multiple_wounds_are_not_capped_in_a_challenge():
    game = led(magic_weapon("Axe", Effect(multiple_wounds=Wounds.D6)), a=1)
    fight = round_of(game, challenge=(LORD, BOSS))
    entered = procedure.rolled(
        lambda: procedure.roll_row(fight, row_of(fight, LORD.unit)), Faces(6, 6, 4)
    )
    assert points(fight.entering(entered), 0)["overkill"] == 3


def test_a_victim_who_regenerates_gives_no_overkill():
    game = led(theirs=hero("foes", rules=["Regeneration"]))
    fight = typed(round_of(game, challenge=(LORD, Who(FOES))), 0, 5)
    back = fight.entering(replace(fight.entered, regenerated={Who(FOES).key: 1}))
    assert (fight.result.winner, fight.result.margin) == (0, 0)
    assert (points(back, 0)["wounds"], "overkill" in points(back, 0)) == (1, False)


def test_a_challenge_goes_on_until_one_dies():
    fight = round_of(led(), challenge=(LORD, BOSS), result=DRAWN)
    assert round_of(finished(fight)).combat.challenge == (LORD, BOSS)
    assert round_of(finished(typed(fight, 0, 1))).combat.challenge == ()


def test_one_who_refuses_does_not_fight_or_lend_his_leadership():
    fight = round_of(led(ld=10), retired=LORD, result=CombatResult(winner=1, margin=1))
    assert (row_of(fight, MEN).attacks_made, row_of(fight, LORD.unit).strikes) == ("5", False)
    assert fight.aftermath.tests[MEN].needed == 6


@pytest.mark.parametrize(
    ("game", "can_retire"),
    [
        (led(), [LORD, BOSS]),
        (led(theirs=hero("foes")), [LORD]),
        (led(theirs=foes(5, champion=part("Boss"))), [LORD]),
        (led(with_combat("Vow", challenges=frozenset({ChallengeRule.MUST_ACCEPT}))), [BOSS]),
        (
            led(with_combat("Glove", challenges=frozenset({ChallengeRule.CANNOT_BE_REFUSED}))),
            [LORD],
        ),
        (led(theirs=foes()), []),
    ],
    ids=["either", "not alone", "not with no room", "must accept", "unrefusable", "no opponent"],
)
def test_who_may_refuse(game, can_retire):
    assert Challenges(round_of(game).combat).can_retire == can_retire


def test_a_rule_can_let_a_trooper_fight_a_challenge():
    saints = with_combat("Saints", challenges=frozenset({ChallengeRule.ANY_MODEL}))
    game = led(theirs=foes(rules=[saints]))
    assert Challenges(round_of(game).combat).pairs == [(LORD, BOSS)]
    assert all_needs(round_of(game, challenge=(LORD, BOSS)), FOES) == [
        ("4", 4, 4, None),
        ("1", 4, 5, None),
    ]


def test_an_item_shows_only_once_the_line_that_it_changes_is_reached():
    lord = hero("lord", book="empire", rules=["Runefang", "Talisman of Protection"])
    game = clash([men()], [foes(standard=True, rules=["War Banner"]), lord], joins=["1:lord"])

    def seen(view):
        weapons = [row.line.weapon for row, _ in view.rows]
        revealed = {name for each in view.game.units.values() for name in each.revealed}
        return weapons[-1], "War Banner" in points(view.fight, 1), revealed

    fight = round_of(game)
    assert seen(shown(fight)) == ("Hand weapon", False, set())
    assert seen(shown(typed(fight, 0, 0))) == ("Runefang", False, {"Runefang"})
    assert seen(shown(typed(fight, 0, 0, 0))) == ("Runefang", True, {"Runefang", "War Banner"})
    after = finished(
        fight.entering(replace(fight.entered, outcomes={MEN: UnitOutcome(Fate.HOLDS)}))
    )
    assert after.units["1:lord"].revealed == {"Runefang"}


def test_the_weapon_of_one_slain_before_he_strikes_stays_secret():
    fight = typed(round_of(clash([men()], [hero("foes", book="empire", rules=["Runefang"])])), 2)
    assert [row.line.weapon for row, _ in shown(fight).rows] == ["Hand weapon"] * 2
    assert not finished(fight).units[FOES].revealed


@pytest.mark.parametrize("moment", RoundKind)
def test_the_match_up_sheet_has_the_scores_of_the_page(moment):
    ours = men(5, type=UnitType.CAVALRY, rules=["Lance", "Hatred"], mount=part("Steed", s=4))
    theirs = foes(armour=SHIELDED, champion=part("Boss", t=4), rules=["Flail"])
    game = clash([ours], [theirs], None)
    game = with_fighting(game, MEN, rounds=int(moment is RoundKind.LATER))
    game = with_fighting(game, MEN, charged_on=0 if moment is RoundKind.CHARGING else None)
    game = combats.choose_weapon(game, FOES, Role.MAIN, "hand-weapon")
    rows = match_ups(game, game.units[MEN], game.units[FOES], moment)
    assert [(row.role, row.weapon) for row in rows[::2]] == [
        (Role.MAIN, "Lance"),
        (Role.MAIN, "Hand weapon"),
        (Role.MOUNT, "Hand weapon"),
    ]
    for row in (*rows[:2], *rows[4:]):
        aims = (AttackAllocation(Who(MEN, row.role), Who(FOES, row.target_role)),)
        blow = row_of(round_of(game, aims=aims), MEN, row.role).blow
        assert (row.hit, row.scores) == (blow.hit, blow.damage.scores)


def test_the_match_up_sheet_has_impact_hits_only_on_the_charge():
    game = clash([chariot("men", rules=["Scythes"])], [foes()])

    def impacts(moment):
        rows = match_ups(game, game.units[MEN], game.units[FOES], moment)
        return [(row.attacks, row.scores.to_wound.needed) for row in rows if row.hit.needed == 1]

    assert (impacts(RoundKind.CHARGING), impacts(RoundKind.CHARGED)) == ([("D6+1", 2)], [])


def weapon_names(entry):
    game = clash([entry], [foes()])
    return [weapon.name for weapon in choices(game, game.units[MEN], Role.MAIN)]


def test_a_bought_weapon_comes_before_one_that_stands_for_the_hand_weapon():
    orcs = men(book="orcs-and-goblins", rules=["Choppa", "Great weapon"])
    assert weapon_names(orcs) == ["Great weapon", "Choppa"]


def test_a_books_pistol_is_offered_once():
    assert weapon_names(men(book="skaven", rules=["Warplock pistol"])) == [
        "Warplock pistol",
        "Hand weapon",
    ]


def test_a_rider_keeps_his_shield_rather_than_hold_a_pistol_that_does_nothing():
    assert weapon_names(men(5, "pistol", armour=SHIELDED)) == ["Pistol", "Hand weapon"]
    riders = men(5, "pistol", armour=SHIELDED, type=UnitType.CAVALRY)
    assert weapon_names(riders) == ["Hand weapon", "Pistol"]


def test_the_sheet_counts_what_an_enemy_does_to_its_opponents():
    flies = listed("Flies", Effect(to=Reach.OPPONENTS, to_hit=-1, stats=Stats(t=-1)))
    game = battle([men()], [foes(rules=[flies]), unit("others")])

    def row(unit_id, enemy_id):
        first = match_ups(game, game.units[unit_id], game.units[enemy_id], RoundKind.LATER)[0]
        return first.hit.needed, first.scores.to_wound.needed

    assert [row(MEN, FOES), row(FOES, MEN), row(MEN, "1:others")] == [(5, 4), (4, 3), (4, 4)]


def test_a_failed_stupidity_test_hinders_only_the_stupid():
    trolls = men(4, rules=["Stupidity"], a=3)
    game = clash([trolls, hero("boss", a=3)], [foes()], joins=["0:boss"])
    fight = round_of(special_rules.add_rule_by_id(game, MEN, "failed-stupidity"))
    assert row_of(fight, MEN).attacks[0].chances().fractions() == {6: 1}
    assert row_of(fight, "0:boss").attacks[0].chances().fractions() == {3: 1}


def test_a_killing_blow_on_a_challenger_who_is_already_slain_is_one_of_overkill():
    assert [wounds_in_a_challenge(left, 0, 2, killing_blow=True) for left in (3, 0)] == [4, 2]


def test_a_magic_shield_gives_no_point_for_a_hand_weapon():
    def save(kind):
        shield = rule("Aegis", "wears = ['shield']", kind=kind)
        return needs(row_of(round_of(clash([men()], [hero("foes", rules=[shield])])), MEN))[3]

    assert (save(RuleKind.EQUIPMENT), save(RuleKind.ITEM)) == (5, 6)


def test_each_copy_of_a_rule_that_stacks_helps_to_hit():
    runes = replace(rule("Rune", "to_hit = 1", stacks=True), count=2)
    assert needs(row_of(round_of(clash([men(rules=[runes])], [foes()])), MEN))[1] == 2


@pytest.mark.parametrize(("typed_save", "needed"), [(None, 5), (5, 5), (3, 3)])
def test_a_hand_weapon_cannot_improve_a_save_beyond_its_limit(typed_save, needed):
    guard = foes(armour=SHIELDED, save=typed_save, rules=[rule("Limit", "armour_at_best = 5")])
    assert needs(row_of(round_of(clash([men()], [guard])), MEN))[3] == needed


@pytest.mark.parametrize(("leads", "needed"), [(False, 5), (True, 7)])
def test_a_rule_can_keep_a_retired_characters_leadership_and_standard(leads, needed):
    rules = [rule("Cunning", "combat.challenges = ['leads-from-the-back']")] * leads
    chief = hero("chief", ld=9, battle_standard=True, rules=rules)
    game = clash([men()], [foes(), chief], joins=["1:chief"])
    assert ("standard" in points(round_of(game, retired=Who("1:chief")), 1)) == leads
    beaten = round_of(game, retired=Who("1:chief"), result=CombatResult(winner=0, margin=2))
    assert beaten.aftermath.tests[FOES].needed == needed


@pytest.mark.parametrize(
    ("models", "attacks", "why"),
    [
        (4, "6", "4 models, stupid: half fight"),
        (3, "3 to 6", "3 models, stupid: half fight, an odd one on 4+"),
        (1, "0 to 3", "stupid: fights on 4+"),
    ],
)
def test_a_stupid_unit_shows_the_attacks_of_only_those_who_fight(models, attacks, why):
    game = clash([men(models, rules=["Stupidity"], a=3)], [foes()])
    row = row_of(round_of(special_rules.add_rule_by_id(game, MEN, "failed-stupidity")), MEN)
    assert (row.attacks_made, attacks_reasons(row)) == (attacks, why)


@pytest.mark.parametrize("doubts", [(), (Doubt("Mount", "No stat line."),)])
def test_a_chariots_beasts_are_named_if_its_list_left_them_out(doubts):
    cart = unit("cart", 1, type=UnitType.CHARIOT, crew=part("Crew"), doubts=doubts)
    assert ("cart" in gaps_text(round_of(clash([cart], [foes()])))) == bool(doubts)
