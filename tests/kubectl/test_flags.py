import pytest

from scheduling.engine.api.durations import duration_text
from scheduling.terminal.kubectl.errors import FlagError
from scheduling.terminal.kubectl.flags import Flag, parse

FLAGS = (
    Flag("all", short="A"),
    Flag("output", "string", short="o"),
    Flag("count", "int"),
    Flag("timeout", "duration"),
    Flag("file", "list", short="f"),
    Flag("env", "array"),
    Flag("dry-run", "string", bare="client"),
)


@pytest.mark.parametrize(
    ("line", "values", "args"),
    [
        ("-o yaml a", {"output": "yaml"}, ["a"]),
        ("-oyaml", {"output": "yaml"}, []),
        ("-o=yaml", {"output": "yaml"}, []),
        ("-Ao wide", {"all": True, "output": "wide"}, []),
        ("--all false", {"all": True}, ["false"]),
        ("--all=false", {"all": False}, []),
        ("--count -1 --count=2", {"count": 2}, []),
        ("--timeout=1m30.5s", {"timeout": 90.5}, []),
        ("-f a,b -f -", {"file": ["a", "b", "-"]}, []),
        ("--env a,b --env c", {"env": ["a,b", "c"]}, []),
        ("--dry_run server", {"dry-run": "client"}, ["server"]),
        ("a -- -o --all", {}, ["a", "-o", "--all"]),
    ],
)
def test_flags_are_read_as_pflag_reads_them(line, values, args):
    assert parse(line.split(), FLAGS)[:2] == (values, args)


@pytest.mark.parametrize(
    ("word", "message"),
    [
        ("--nope=1", "unknown flag: --nope"),
        ("-Axy", "unknown shorthand flag: 'x' in -xy"),
        ("---all", "bad flag syntax: ---all"),
        ("--output", "flag needs an argument: --output"),
        ("-o", "flag needs an argument: 'o' in -o"),
        ("--all=yes", 'invalid argument "yes" for "-A, --all" flag: strconv.ParseBool: parsing "yes": invalid syntax'),
        ("--timeout=1d", 'invalid argument "1d" for "--timeout" flag: time: unknown unit "d" in duration "1d"'),
        ("--timeout=s", 'invalid argument "s" for "--timeout" flag: time: invalid duration "s"'),
    ],
)
def test_a_wrong_flag_gets_pflags_message(word, message):
    with pytest.raises(FlagError) as raised:
        parse([word], FLAGS)
    assert str(raised.value) == message


@pytest.mark.parametrize(("seconds", "text"), [(8, "8s"), (60, "1m0s"), (3600, "1h0m0s")])
def test_durations_are_printed_as_go_prints_them(seconds, text):
    assert duration_text(seconds) == text
