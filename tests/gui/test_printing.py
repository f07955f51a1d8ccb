import io
from random import Random

import pypdf
import pytest
from armies import battle, hero, listed, machine, unit
from PySide6.QtGui import QGuiApplication

from engine.army.roster import Roster
from engine.army.unit import ListedRule
from engine.demo import demo_game
from engine.game.actions import special_rules
from engine.game.state.game import HouseRules
from engine.game.turn import Phase, Turn
from engine.reports.battle_report import battle_report
from engine.reports.roster_sheet import public_roster_sheet, roster_sheet
from engine.reports.shooting_sheet import shooting_sheet
from engine.reports.summary import summary, volleys_of
from engine.rules.conditions import Stats, When
from engine.rules.effects import Effect, Reroll
from engine.rules.rule import Rule, RuleKind, Topic
from engine.sequence import tracker
from engine.shooting import plan, volley
from engine.shooting.grouping import split
from engine.shooting.procedure import Resolution
from engine.terms import Band, Role
from engine.value import replace
from gui.printing.paper import pdf_bytes
from gui.widgets import theme

ARCHERS = unit("Archers", 10, "bow")
AMULET = ListedRule("Amulet", meaning=Rule("Amulet", kind=RuleKind.ITEM, effects=(Effect(ward=4),)))


@pytest.fixture
def pages(qapp):
    def read(document, paper="A4"):
        reader = pypdf.PdfReader(io.BytesIO(pdf_bytes(document, paper)))
        return [" ".join(page.extract_text().split()) for page in reader.pages]

    return read


def shoot(game, slain, target="1:Mob"):
    shot = plan.usual_shot(game, game.side(0)[0], target)
    return volley.finish(volley.typed_casualties(game, shot, {(target, Role.MAIN): slain}))


def volleyed(times, name="Archers"):
    game = battle([unit(name, 10, "bow")], [unit("Mob", 900)])
    for _ in range(times):
        game = shoot(game, 2)
    return game


def won():
    """Ann wiped out the Mob in round 2, and holds a quarter and two standards."""
    game = shoot(battle([ARCHERS], [unit("Mob", 10, points=874), unit("Rest")]), 4)
    game = shoot(tracker.go_to(game, Turn(2, 0, Phase.SHOOTING)), 6)
    game = game.with_army(0, replace(game.armies[0], player="Ann", quarters=1, standards=2))
    return replace(game, over=True, started="2026-03-07", agreed_points=1000)


@pytest.mark.parametrize(("paper", "width"), [("A4", 595), ("Letter", 612)])
def test_paper_sizes(qapp, paper, width):
    data = pdf_bytes(roster_sheet(Roster("Band")), paper)
    assert pypdf.PdfReader(io.BytesIO(data)).pages[0].mediabox.width == width


@pytest.mark.parametrize("paper", ["A4", "Letter"])
def test_long_tables_repeat_their_headings_and_keep_their_rows_whole(pages, paper):
    game = volleyed(60)
    texts = pages(summary(game, volleys_of(game)), paper)
    assert len(texts) > 2
    assert sum(text.count("10 shots at") for text in texts) == 60
    for number, text in enumerate(texts, 1):
        assert f"Page {number} of {len(texts)}" in text
        assert "Shooter Target To hit" in text
        assert text.count("Archers Bow") == text.count("Expected 2.5")


def test_the_summary_opens_with_the_date_the_result_and_each_shooters_tally(pages):
    game = won()
    (text,) = pages(summary(game, volleys_of(game)))
    opening = text[: text.index("Round 1")]
    assert "7 March 2026" in opening
    assert "Massacre for Ann" in opening
    assert "which Quarrel scales" in opening
    assert "Archers 2 20 – 10 10 " in opening


def test_the_summary_itemises_every_point(pages):
    game = won()
    items = "Mob destroyed 874 Standards captured 200 Table quarters 100 Total 1,174"
    assert items in pages(summary(game, volleys_of(game)))[0]


def test_a_rule_that_may_change_the_score_is_named_and_a_secret_one_only_at_the_end(pages):
    def cursed(name, kind):
        rule = Rule(name, kind=kind, touches=frozenset({Topic.SCORE}), reminder="Worth double.")
        return ListedRule(name, meaning=rule)

    rules = [cursed("Outlaw", RuleKind.UNIT), cursed("Relic", RuleKind.ITEM)]
    game = battle([ARCHERS], [hero("Boss", rules=rules)])
    during, after = (pages(battle_report(replace(game, over=x)))[0] for x in (False, True))
    assert "Not applied: Outlaw (Boss). Worth double." in during
    assert ("Relic" in during, "Relic" in after) == (False, True)


def test_a_game_with_no_date_prints_none(pages):
    assert "summary 1,000 points a side" in pages(summary(replace(won(), started=""), []))[0]


def test_names_print_as_text_and_rules_by_name(pages):
    dodgy = unit("Mob", rules=[listed("Dodgy", Effect(incoming=True, to_hit=-1))])
    game = shoot(battle([unit("<b>Jürgen & Sons", 10, "bow")], [dodgy]), 2)
    (text,) = pages(summary(game, volleys_of(game)))
    assert "<b>Jürgen & Sons Bow Mob 10 shots at 5+ BS3, Dodgy −1 4+ S3, T3 – 2 slain" in text


def test_a_game_without_odds_prints_none(pages):
    game = replace(volleyed(1), house=HouseRules(show_odds=False))
    for document in (summary(game, volleys_of(game)), battle_report(game)):
        assert not any("2.5" in text or "xpected" in text for text in pages(document))


def test_the_reports_first_page_has_the_whole_game(pages):
    first, log = pages(battle_report(won()))
    assert "Massacre for Ann" in first
    assert (
        "Units destroyed 874 – Standards captured 200 – Table quarters 100 – Total 1,174" in first
    )
    assert "Mob 0/10 Destroyed 874 Rest 10/10 Unharmed" in first
    assert "Round 2 · Ann 1 volley (6 slain). Destroyed: Mob." in first
    assert log.count("Archers at Mob") == 2


def test_a_report_too_long_to_shrink_runs_on(pages):
    game = battle([unit(f"Mob {n}") for n in range(150)], [ARCHERS])
    texts = pages(battle_report(game))
    assert len(texts) > 1
    assert sum(text.count("Unharmed") for text in texts) == 151


def test_a_shooting_sheet_is_enough_to_shoot_with(pages):
    keen = Rule(
        "Keen",
        touches=frozenset({Topic.SHOOTS}),
        effects=(Effect(reroll=frozenset({Reroll.MISSES})),),
    )
    ours = [
        unit("Archers", 10, "bow", rules=[ListedRule("Keen", meaning=keen)]),
        machine("Gun", "cannon"),
    ]
    mobs = [unit(f"Mob {letter}", 18, t=4, save=4, ward=6, ld=8) for letter in "AB"]
    first, second = pages(shooting_sheet(battle(ours, mobs)))
    assert "Hit Wound Save Wound Save Wound Save Ward" in first
    assert "Mob A/B 4+/5+ 5+ 4+ 2+ – 4+ 6+ 6+" in first
    assert "Mob B 8 5" in first
    assert "Moved −1" in first
    assert "Misfire: Cannon, Grapeshot 1 Destroyed" in first
    assert "Keen Archers" in first
    assert "no missile weapons" in second
    assert "Misfire" not in second


def test_a_shooting_sheet_gives_both_ranges_where_they_differ(pages):
    game = battle([machine("Organ", "volley-gun")], [unit("Mob", t=4, save=3), unit("Wall", t=9)])
    assert "Mob 3+/4+ 6+/5+ Wall – –" in pages(shooting_sheet(game))[0]


def test_a_shooting_sheet_marks_a_figure_that_a_list_lacks(pages):
    assert "Mob ? ? ?" in pages(shooting_sheet(battle([ARCHERS], [unit("Mob", t="")])))[0]


def test_a_shooting_sheet_names_the_rules_that_it_counts(pages):
    mist = listed("Mist", Effect(incoming=True, to_hit=-1, when=When(range=Band.LONG)))
    text = pages(shooting_sheet(battle([ARCHERS], [unit("Mob", rules=[mist])])))[0]
    assert "Mob 4+/6+ 4+ – Counted in these scores: Mist." in text


def test_a_score_under_two_is_printed_so_that_modifiers_can_be_added(pages):
    game = battle([unit("Elves", 5, "bow", bs=6)], [unit("Mob")])
    assert "Mob 1+/2+ 4+" in pages(shooting_sheet(game))[0]


def test_many_weapons_make_several_tables_and_lose_none(pages):
    ours = [unit(f"{gun} {n}", 10, gun, bs=n) for n in range(1, 7) for gun in ("bow", "handgun")]
    text = " ".join(pages(shooting_sheet(battle(ours, [unit("Mob")]))))
    assert text.count("Target") == 2
    assert text.count("Hit Wound Save") == 12


def test_nothing_printed_of_a_game_gives_away_a_secret(pages):
    game = battle([ARCHERS], [hero("Lord", rules=[AMULET]), hero("Lurker", concealed=True)])
    for document in (shooting_sheet(game), public_roster_sheet(game, 1), battle_report(game)):
        text = " ".join(pages(document))
        assert "Lord" in text
        assert not any(secret in text for secret in ("Amulet", "Lurker", "Ward 4+", "7 4+"))
    revealed = special_rules.reveal(game, "1:Lord", ["Amulet"])
    assert "7 4+ Amulet" in pages(public_roster_sheet(revealed, 1))[0]
    assert "Lurker" in pages(roster_sheet(game.roster(1)))[0]


def test_a_roster_has_what_its_rules_give(pages):
    tough = listed("Tough", Effect(stats=Stats(w=1), armour=2))
    odd = ListedRule("Odd", is_mentioned=True)
    (text,) = pages(roster_sheet(Roster("Band", (unit("Mob", rules=[tough, odd]),))))
    assert "10 Mob 4 3 3 3 3 2 3 1 7 5+ 100 Tough, Odd*" in text


def test_the_preview_copies_a_turn_as_text(player):
    player.launch(demo_game()).press("Ctrl+P")
    player.choose("Volleys", "Round 2 · ")
    player.click("Copy as text")
    text = QGuiApplication.clipboard().text()
    assert "Handgunners at Slingers: 10 shots at 4+" in text
    assert "Round 1" not in text


def test_the_preview_copies_the_report_as_text(player):
    player.launch(won()).press("Ctrl+P")
    player.click("Battle report")
    player.click("Copy as text")
    lines = QGuiApplication.clipboard().text().splitlines()
    assert "Massacre for Ann: 1,174 to 0 victory points" in lines
    assert "• Destroyed: Mob" in lines
    assert "Round 1 · Theirs: A quiet turn." in lines


def test_the_preview_shows_a_rosters_secrets_only_while_its_owner_asks(player):
    def shown():
        return repr(player.find("Preview").pages.document)

    player.launch(battle([ARCHERS], [hero("Lord", rules=[AMULET])])).press("Ctrl+P")
    player.click("Roster: Theirs")
    assert "Amulet" not in shown()
    player.click("With its secrets")
    assert "Amulet" in shown()
    player.click("Roster: Ours")
    player.click("Roster: Theirs")
    assert "Amulet" not in shown()


def test_the_preview_saves_the_match_up_sheet(player, tmp_path):
    player.launch(battle([ARCHERS], [unit("Mob")])).press("Ctrl+P")
    player.click("Match-up sheet")
    player.click("Save as CSV…")
    player.give_path(tmp_path / "sheet.csv")
    assert "1,Archers,Archers,Bow,Mob,Mob,short,1,4+,4+" in (tmp_path / "sheet.csv").read_text()
    player.click("Save as PDF…")
    player.give_path(tmp_path / "sheet.pdf")
    assert len(pypdf.PdfReader(tmp_path / "sheet.pdf").pages) == 2


def test_the_preview_is_black_on_white_in_the_dark_theme(player):
    player.launch(demo_game()).menu("View", "Colours", "Dark")
    player.press("Ctrl+P")
    shown = player.find("Preview").grab().toImage()
    colours = {shown.pixelColor(x, y).name() for x in range(40, 200) for y in range(30, 100)}
    assert {"#000000", "#ffffff"} <= colours
    assert theme.DARK.window not in colours


def test_the_summary_has_both_halves_of_an_evenly_divided_volley(pages):
    game = battle([ARCHERS], [unit("Mob", 20), unit("Runts", 20)])
    shot = plan.usual_shot(game, game.units["0:Archers"], "1:Mob")
    divided = Resolution(game, replace(shot, groups=tuple(split(shot.groups, "1:Runts"))))
    divided.roll_on(Random(1))
    game = volley.finish(divided.tally)
    assert pages(summary(game, volleys_of(game)))[0].count("5 shots at 4+") == 2


def test_a_roster_sheet_shortens_a_word_in_a_profile_but_no_figure():
    printed = str(roster_sheet(Roster("Band", (unit("Tyrant", 1, s="5(10)", a="Special"),))))
    assert "'5 (10)'" in printed
    assert "'Sp.'" in printed
