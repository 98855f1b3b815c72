import bgtools
from bgtools.coach.explaining.priced import Comparison
from bgtools.coach.explaining.reasons import AtScore
from bgtools.model.verdicts import Chances, CubeVerdict


def test_a_cube_error_that_was_rolled_out_is_mapped_by_the_engine_and_not_solved():
    situation = bgtools.Position("XGID=-b---BD-B---eE---c-e----B-:0:0:1:00:0:0:0:7:10")._situation
    rolled_out = CubeVerdict(0.2, -0.1, 1.0, Chances(0.55, 0.15, 0.01, 0.12, 0.01), None)
    explained = Comparison(situation, rolled_out, ["double"]).explained(2)
    assert (explained.reply_plies, explained.exact, len(explained.replies)) == (2, False, 21)


def test_a_double_that_is_rightly_beavered_is_mapped_as_a_take():
    verdict = CubeVerdict(-0.1, -0.02, 1.0, None, 2)  # under the Jacoby rule, doubling lets gammons count
    score = AtScore(0, 0, verdict, beavers=True, is_actual=True)
    assert (score.advice, score.action.code) == ("double, beaver", "D/T")
