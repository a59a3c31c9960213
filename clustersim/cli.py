"""The `clustersim` command. Each subcommand imports only what it needs, so that `run` never loads Django."""

import argparse
import io
import os
import sys
from pathlib import Path

DEFAULT_PORT = 8000
LANGUAGES = {"en": "en", "zh": "zh-hans"}


class ShowVersion(argparse.Action):
    def __call__(self, parser: argparse.ArgumentParser, *unused: object, **options: object) -> None:
        from importlib.metadata import version

        print(f"clustersim {version('clustersim')}")
        parser.exit()


def main(argv: list[str] | None = None) -> int:
    argv = sys.argv[1:] if argv is None else argv
    if isinstance(sys.stdout, io.TextIOWrapper):  # as stderr does with what the terminal cannot show
        sys.stdout.reconfigure(errors="backslashreplace")
    if argv[:1] == ["manage"]:  # argparse would claim Django's options
        return _manage(argv[1:])
    if argv[:1] == ["lti"]:
        return _manage(argv)
    parser = _parser()
    asked = parser.parse_args(argv)
    try:
        status: int = asked.handler(asked)
        sys.stdout.flush()
    except BrokenPipeError:  # as after `| head`; Python flushes once more at exit
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 1
    return status


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(prog="clustersim", description="See how Kubernetes schedules pods.")
    parser.add_argument("--version", action=ShowVersion, nargs=0, help="print the version and exit")
    commands = parser.add_subparsers(metavar="COMMAND", required=True)

    serve = commands.add_parser("serve", help="start the web server")
    serve.add_argument("--host", default="127.0.0.1", help="0.0.0.0 lets others on your network in")
    serve.add_argument("--port", type=port, default=DEFAULT_PORT, help="default: %(default)s")
    serve.add_argument("--kubeconfig", type=Path, metavar="PATH", help="also make a scenario, and write its kubeconfig")
    serve.add_argument("--scenario", type=Path, metavar="FILE", help="that scenario; default: the first page's")
    serve.set_defaults(handler=_serve)

    run = commands.add_parser("run", help="run a scenario file and print each step")
    run.add_argument("file", type=Path, metavar="FILE", help="a scenario, in YAML")
    run.add_argument("--json", action="store_true", help="print each step's output, pods, nodes and scores as JSON")
    run.set_defaults(handler=_run)

    why = commands.add_parser("why", help="run a scenario file and explain where a pod is")
    why.add_argument("file", type=Path, metavar="FILE", help="a scenario, in YAML")
    why.add_argument("pod", metavar="POD", help="NAME or NAMESPACE/NAME")
    locale = os.environ.get("LC_ALL") or os.environ.get("LANG", "")
    why.add_argument(
        "--lang", choices=LANGUAGES, default="zh" if locale.startswith("zh") else "en", help="default: your locale's"
    )
    why.set_defaults(handler=_why)

    survive = commands.add_parser(
        "check",
        help="say how many more replicas fit, and what losing each node or zone would do",
        epilog="exit status: 0 it survives, 1 it does not or is undecided, 2 bad input",
    )
    survive.add_argument("files", type=Path, nargs="+", metavar="FILE", help="a scenario, manifests or a dump")
    survive.add_argument("--json", action="store_true", help="print JSON")
    survive.add_argument("--all", action="store_true", help="leave nothing out of a large cluster")
    survive.set_defaults(handler=_check)

    labs = commands.add_parser("labs", help="work with labs").add_subparsers(metavar="COMMAND", required=True)
    check = labs.add_parser("check", help="prove that labs can be solved, and that lessons play as written")
    check.add_argument("files", type=Path, nargs="*", metavar="FILE", help="default: the built-in ones")
    check.add_argument(
        "--seeds", type=count, default=20, metavar="N", help="variants to prove of a lab with variables (default: 20)"
    )
    check.set_defaults(handler=_check_labs)

    commands.add_parser("lti", help="connect an LMS, such as Moodle or Canvas")
    commands.add_parser("manage", help="run one of Django's management commands")
    return parser


def port(text: str) -> int:
    if not 0 <= int(text) < 2**16:
        raise ValueError(text)
    return int(text)


def count(text: str) -> int:
    if int(text) < 0:
        raise ValueError(text)
    return int(text)


def _serve(asked: argparse.Namespace) -> int:
    from clustersim.serve import serve

    if asked.scenario and not asked.kubeconfig:
        sys.exit("clustersim: --scenario needs --kubeconfig PATH.")
    serve(asked.host, asked.port, asked.kubeconfig and asked.kubeconfig.expanduser(), asked.scenario)
    return 0


def _run(asked: argparse.Namespace) -> int:
    from clustersim import headless

    return headless.with_scenario(asked.file, headless.print_json if asked.json else headless.print_steps)


def _why(asked: argparse.Namespace) -> int:
    from clustersim import headless

    language = LANGUAGES[asked.lang]
    return headless.with_scenario(asked.file, lambda scenario: headless.print_why(scenario, asked.pod, language))


def _check(asked: argparse.Namespace) -> int:
    from clustersim.check import check_files

    return check_files(asked.files, asked.json, asked.all)


def _check_labs(asked: argparse.Namespace) -> int:
    from scheduling.labs.command import check

    return check(asked.files, asked.seeds)


def _manage(arguments: list[str]) -> int:
    from clustersim.bootstrap import manage

    manage(arguments)
    return 0
