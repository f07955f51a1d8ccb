"""What a spell does, in words."""

from collections.abc import Iterator

from engine.rules.bearer import grants_of
from engine.rules.books import rule_by_id
from engine.rules.magic_effects import Hits
from engine.rules.rule import Rule
from engine.rules.spell import Aim, Engaged, Lasts, Panic, Spell
from engine.text.rule_words import effect_text

LASTS = {
    Lasts.THIS_TURN: "this turn",
    Lasts.NEXT_TURN: "to the end of the target's next turn",
    Lasts.ONE_TURN: "lasts one turn",
    Lasts.NEXT_MAGIC_PHASE: "until the caster's next Magic phase",
    Lasts.IN_PLAY: "remains in play",
    Lasts.UNTIL_DISPELLED: "until dispelled",
    Lasts.BATTLE: "for the battle",
}
AIMS = {
    Aim.ENEMY: "an enemy",
    Aim.FRIEND: "a friend",
    Aim.ENEMIES: "several enemies",
    Aim.FRIENDS: "several friends",
    Aim.UNITS: "any units",
    Aim.CASTER: "the caster",
    Aim.OWN_UNIT: "the caster's unit",
    Aim.ARMY: "the caster's army",
    Aim.EVERYONE: "both armies",
    Aim.NOTHING: "no unit",
}
_CHOSEN = (Aim.ENEMY, Aim.FRIEND, Aim.ENEMIES, Aim.FRIENDS, Aim.UNITS)
_ONE_MODEL = {Aim.ENEMY: "any one enemy model", Aim.FRIEND: "one friendly model"}


def spell_text(rule: Rule, form: int = 0, inches: int | None = None) -> str:
    """What it does, in one line. `inches` is in place of its own range."""
    spell = (rule.spell or Spell()).in_form(form)
    inches = spell.range if inches is None else inches
    effects = (effect_text(effect, rule.book) for effect in spell.effects)
    parts = [
        f'{inches}"' if inches else "",
        _aim_text(spell),
        _hits_text(spell.hits) if spell.hits else "",
        *_other_results(spell),
        *([spell.effects_text] if spell.effects_text else effects),
        f"the caster takes {_hits_text(spell.backlash)}" if spell.backlash else "",
        LASTS[spell.lasts] if spell.lasts else "",
    ]
    return " · ".join(filter(None, parts))


def _hits_text(hits: Hits) -> str:
    what = "hit" if hits.strength or hits.wounds_on or hits.test else "wound"
    kind = f"S{hits.strength} {what}".replace("SD", "S D") if hits.strength else what
    if hits.every_model:
        text = f"1 {kind} on every model"
    elif hits.count is None:
        text = f"{kind}s that you count"
    else:
        text = f"{hits.count} {kind}{'s' * (str(hits.count) != '1')}"
    notes = [
        f"wounding on {hits.wounds_on}+" if hits.wounds_on else "",
        f"unless it passes a test of {hits.test}" if hits.test else "",
        "stronger against armour" if hits.strength_by_save else "",
        *_rule_names(hits.rules),
        "no saves" if hits.no_saves else "",
        f"on a roll of {', '.join(map(str, hits.on))}" if hits.on else "",
    ]
    return ", ".join(filter(None, [text, *notes]))


def is_all_reminder(spell: Spell) -> bool:
    return not (spell.hits or spell.effects or any(_other_results(spell)))


def _rule_names(ids: frozenset[str]) -> list[str]:
    """A rule that grants another is a kind of it, and is called by the better-known name."""
    rules = filter(None, map(rule_by_id, sorted(ids)))
    known = (rule_by_id(grants_of(rule)[-1].path[-1]) for rule in rules)
    return [rule.name.lower() for rule in known if rule]


def _aim_text(spell: Spell) -> str:
    if spell.missile:
        return "magic missile at one model" if spell.one_model else "magic missile"
    if spell.aim not in _CHOSEN:
        return "" if spell.aim is Aim.NOTHING else AIMS[spell.aim]
    whom = _ONE_MODEL.get(spell.aim, "") if spell.one_model else AIMS[spell.aim]
    text = whom + {Engaged.MUST: " in combat", Engaged.MAY: ", even in combat"}.get(
        spell.engaged, ""
    )
    return "" if text == AIMS[Aim.ENEMY] else text


def _other_results(spell: Spell) -> Iterator[str]:
    if spell.heals or spell.heals_fully:
        yield f"{'adds' if spell.raises else 'restores'} {spell.heals or 'all'} W"
    if spell.drains:
        yield "the caster gains the Wounds"
    if spell.rallies:
        yield "rallies"
    if spell.ends_spells:
        yield "ends spells in play"
    if spell.panic:
        yield "panic test" if spell.panic is Panic.ALWAYS else "panic test if it wounds"
