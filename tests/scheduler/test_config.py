import re

import pytest

from scheduling.engine.scheduler.config_checks import checked_config
from scheduling.engine.scheduler.profile import Profile


def fit(**strategy):
    return {"profiles": [{"pluginConfig": [{"name": "NodeResourcesFit", "args": {"scoringStrategy": strategy}}]}]}


def plugins(**points):
    return {"profiles": [{"plugins": points}]}


@pytest.mark.parametrize(
    ("fields", "error"),
    [
        ("text", "scheduler: must be a mapping"),
        ({"profile": []}, 'scheduler: unknown field "profile"'),
        ({"profiles": [{}, {}]}, 'profiles[1].schedulerName: "default-scheduler" is used twice'),
        (fit(type="Packed"), '"Packed" is not one of LeastAllocated, MostAllocated, RequestedToCapacityRatio'),
        (fit(type="RequestedToCapacityRatio"), "shape: needs at least one point"),
        (fit(type="MostAllocated", resources=[{"name": "cpu", "weight": 101}]), "weight: must be from 0 to 100"),
        (plugins(score={"enabled": [{"weight": 2}]}), "enabled[0].name: is required"),
        (plugins(score={"enabled": [{"name": "NodePorts"}]}), 'plugin "NodePorts" does not extend score plugin'),
        (plugins(score={"enabled": [{"name": "NodeAffinity", "weight": True}]}), "weight: must be a whole number"),
    ],
)
def test_a_bad_configuration_is_refused_with_its_place(fields, error):
    with pytest.raises(ValueError, match=re.escape(error)):
        checked_config(fields)


def test_settings_that_are_not_simulated_say_so():
    fields = plugins(bind={"disabled": [{"name": "*"}]}) | {"percentageOfNodesToScore": 50, "extenders": [{}]}
    assert [str(notice) for notice in checked_config(fields)[1]] == [
        "Disabling * at bind is not simulated.",
        "percentageOfNodesToScore is not simulated: every node is always looked at.",
        "Scheduler extenders are not simulated.",
    ]


def test_a_plugin_named_without_a_weight_gets_one_rather_than_its_default():
    profile = Profile.of({"plugins": {"multiPoint": {"enabled": [{"name": "TaintToleration"}]}}})
    assert (profile.weights["TaintToleration"], profile.weights["NodeAffinity"]) == (1, 2)


def test_a_star_disables_everything_that_is_not_named_again():
    score = {"disabled": [{"name": "*"}], "enabled": [{"name": "ImageLocality", "weight": 4}]}
    assert Profile.of({"plugins": {"score": score}}).weights == {"ImageLocality": 4}
