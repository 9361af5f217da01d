"""Works out which inputs, fields and dice can bear on a part of a procedure."""

from warcodex.model import formula as f
from warcodex.model.system import Change, FollowUp, Offer, Procedure, System
from warcodex.verify.search.space import Parameter

# It stands for the dice among names, which never have a space.
_DICE = "the dice"


def name_of(parameter: Parameter) -> str:
    return (
        parameter
        if isinstance(parameter, str)
        else _DICE
        if isinstance(parameter, int)
        else parameter[1]
    )


class Dependencies:
    """Fields are known by name alone, and what a call sets is not followed."""

    def __init__(self, system: System, procedure: Procedure) -> None:
        self.system = system
        self._sources: dict[str, list[object]] = {it.name: [it.formula] for it in procedure.steps}
        self._sources |= {it.name: [it.default] for it in procedure.inputs}
        looping: list[Offer | Change | FollowUp | f.Each] = [*procedure.offers, *procedure.changes]
        looping += [
            *procedure.follow_ups,
            *(it for it in procedure.nodes if isinstance(it, f.Each)),
        ]
        for loop in filter(None, (it.loop for it in looping)):
            self._sources.setdefault(loop.variable, []).append(loop.source)
        self._known: dict[int, set[str]] = {}

    def affects(self, parameter: Parameter, formula: f.Formula) -> bool:
        if id(formula) not in self._known:
            self._known[id(formula)] = self._trace(formula)
        return name_of(parameter) in self._known[id(formula)]

    def _trace(self, formula: f.Formula) -> set[str]:
        names: set[str] = set()
        nodes = list(f.walk(formula))
        for node in nodes:
            if isinstance(node, f.Variable) and node.name not in names:
                names.add(node.name)
                nodes += f.walk(tuple(self._sources.get(node.name, ())))
        nodes += [node for called in self.system.needed_by(nodes) for node in called.nodes]
        for node in nodes:
            match node:
                case f.Get(name=name) | f.Setting(option=name) | f.Call(procedure=name):
                    names.add(name)
                case f.Dice():
                    names.add(_DICE)
        return names
