"""A battle on several fronts, set up and played as a test needs."""

from warcodex.resolver import battles
from warcodex.resolver.actions import resolve
from warcodex.resolver.dice import Scripted

BEATS = {"assault": "manoeuvre", "manoeuvre": "defend", "defend": "assault"}
SWITCHES = {"reinforcement": True, "two_against_one": True, "merging": True, "last_stand": True}
CAMPAIGNS = [
    {},
    *({name: True} for name in SWITCHES),
    {"events": "natural-1"},
    {"events": "level", "rout_share": 75},
    {"assault_name": "charge", "front_name": "sector"},
    SWITCHES | {"events": "natural-1", "rout_share": 75},
]


def row(system, chart, key):
    return next(row for row in system.charts[chart].rows if row.key == key)


def run(system, name, dice, /, **entered):
    return resolve(system, system.procedures[name], entered, dice).outputs


class Table:
    """A battle in play. Fronts are named as `a1` for the first allied one, and `e1`."""

    def __init__(self, system, options=None, **given):
        self.system = system.with_options(options or {})
        self.battle = battles.start(self.system, "field", given)

    def __getitem__(self, front):
        return self.battle["ours" if front[0] == "a" else "theirs"][int(front[1:]) - 1]

    def arrange(self, phase, **fronts):
        """Skip to a phase, with three dice and the order to defend unless `fronts` says else."""
        for front in self.fronts:
            front.fields.update(dice=3, order=row(self.system, "orders", "defend"), has_order=True)
        for name, fields in fronts.items():
            for field, value in fields.items():
                chart = {"order": "orders", "role": "roles"}.get(field)
                self[name].fields[field] = row(self.system, chart, value) if chart else value
        pools = {"our_pool": sum(self.ours("dice")), "their_pool": sum(self.theirs("dice"))}
        self.battle.fields.update(pools, phase=phase)
        return self

    def act(self, action, faces=(), **entered):
        for name in entered.keys() & {"front", "neighbour", "foe", "sneak", "other"}:
            entered[name] = self[entered[name]]
        dice = Scripted(faces)
        outcome = battles.act(self.system, self.battle, action, entered, dice)
        dice.finish()
        self.battle = battles.after(outcome)
        return outcome

    def play_stage(self, dice, **knobs):
        policy = self.system.procedures[self.system.battles["field"].policy]
        entered = {"battle": self.battle, **knobs}
        self.battle = battles.after(resolve(self.system, policy, entered, dice))

    def ours(self, field):
        return [front[field] for front in self.battle["ours"]]

    def theirs(self, field):
        return [front[field] for front in self.battle["theirs"]]

    @property
    def fronts(self):
        return self.battle["ours"] + self.battle["theirs"]

    @property
    def legal(self):
        return [action.name for action in battles.legal_actions(self.system, self.battle)]

    @property
    def winner(self):
        """None until the battle is over."""
        if battles.is_over(self.system, self.battle):
            return battles.results(self.system, self.battle)["winner"]
        return None


def told(outcome):
    return " ".join(
        [outcome.says, *(note.text for line in outcome.breakdown for note in line.notes)]
    )


def cornered(system, last_stand=True):
    doomed = {"dice": 1, "attrition": 9, "hit_dice": 2, "hp": 10}
    table = Table(system, {"last_stand": last_stand}, players=2).arrange("morale", a1=doomed)
    table.act("roll_morale", [1] * 10)
    return table
