import pytest

from tests.compatibility.keep import RELEASES
from tests.compatibility.surface import accepts_calls_to, surface


@pytest.mark.parametrize("release", sorted(RELEASES.iterdir()), ids=lambda folder: folder.name)
def test_a_releases_functions_classes_and_routes_are_still_there(release):
    today = surface()
    kept = (line.partition("\t") for line in (release / "surface.txt").read_text().splitlines())
    assert [name for name, _, old in kept if name not in today or not accepts_calls_to(old.split(), today[name])] == []


@pytest.mark.parametrize(
    ("new", "accepted"),
    [
        ("a b= *c=", True),
        ("a= b= d= *c= *e=", True),
        ("a b= c=", True),
        ("a b *c=", False),
        ("a d= b= *c=", False),
        ("a b=", False),
        ("a b= *c= *d", False),
    ],
)
def test_parameters_may_only_be_added_or_made_optional(new, accepted):
    assert accepts_calls_to(["a", "b=", "*c="], new.split()) is accepted
