"""The stakes that a record's rules set."""

from bgtools.model.written import Rules
from bgtools.rules.stakes import Stakes


def first_stakes(rules: Rules) -> Stakes:
    return Stakes(
        rules.length,
        jacoby=bool(rules.jacoby),
        beavers=bool(rules.beavers),
        cube_limit=rules.cube_limit,
        crawford_rule=rules.crawford,
    )
