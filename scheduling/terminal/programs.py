"""Every program that the terminal has, and how one is started."""

import re
import shlex
from importlib import import_module
from typing import NamedTuple

from scheduling.engine.api.errors import ApiError
from scheduling.engine.message import Message
from scheduling.engine.spelling import closest
from scheduling.terminal.invocation import NO_NETWORK, CommandError, Hint, Invocation, Need, Program
from scheduling.terminal.shell.syntax import unsupported
from scheduling.terminal.tools.options import ToolError

PROGRAM_COST = 100
MAX_DEPTH = 3


class ProgramEntry(NamedTuple):
    """A program in the table.

    `place` is `module:function` under this package. It is imported on first use, so that a run starts fast.
    """

    place: str
    usage: str


PROGRAMS = {
    "kubectl": ProgramEntry("kubectl:main", "kubectl VERB ...  (or k; see kubectl --help)"),
    "sim": ProgramEntry("sim:main", "sim ...  (what kubectl cannot do; see sim --help)"),
    ".": ProgramEntry("tools.control:source", ". FILE  (source)"),
    "[": ProgramEntry("tools.conditions:bracketed", "[ CONDITION ]  (test)"),
    "alias": ProgramEntry("tools.environment:alias", "alias [NAME=COMMAND]..."),
    "awk": ProgramEntry("tools.awk:main", "awk [-F SEPARATOR] 'CONDITION {print $1, $NF}' [FILE]..."),
    "base64": ProgramEntry("tools.printing:base64", "base64 [-d] [-w COLUMNS] [FILE]"),
    "cat": ProgramEntry("tools.lines:cat", "cat [-n] [FILE]..."),
    "cd": ProgramEntry("tools.filesystem:one_folder", "cd FOLDER  (does nothing)"),
    "clear": ProgramEntry("tools.control:succeed", "clear"),
    "column": ProgramEntry("tools.columns:column", "column -t [-s SEPARATOR] [FILE]..."),
    "complete": ProgramEntry("tools.control:succeed", "complete ...  (does nothing: Tab completes already)"),
    "cp": ProgramEntry("tools.filesystem:cp", "cp [-r] SOURCE... TARGET"),
    "curl": ProgramEntry("tools.web:curl", "curl [-fsSL] [-O | -o FILE] URL  (a file on k8s.io or GitHub)"),
    "cut": ProgramEntry("tools.columns:cut", "cut -f LIST [-d DELIMITER] [-s] | -c LIST [FILE]..."),
    "date": ProgramEntry("tools.printing:date", "date  (the simulated clock)"),
    "diff": ProgramEntry("tools.diff:main", "diff [-qsu] [-U N] FILE FILE"),
    "echo": ProgramEntry("tools.printing:echo", "echo [-n] [-e] [TEXT]..."),
    "egrep": ProgramEntry("tools.grep:extended", "egrep ...  (grep -E)"),
    "envsubst": ProgramEntry("tools.environment:envsubst", "envsubst  (fills in $NAME in what is piped in)"),
    "export": ProgramEntry("tools.environment:export", "export [NAME=VALUE]..."),
    "false": ProgramEntry("tools.control:fail", "false"),
    "grep": ProgramEntry(
        "tools.grep:main", "grep [-EFPivwxcnoqlhHsr] [-A N] [-B N] [-C N] [-m N] [-e] PATTERN [FILE]..."
    ),
    "head": ProgramEntry("tools.lines:head", "head [-n [-]N] [-c N] [FILE]..."),
    "help": ProgramEntry("tools.control:show_help", "help [PROGRAM]"),
    "jq": ProgramEntry("tools.jq:main", "jq [-rc] FILTER [FILE]...  (paths | , select map keys length {...} [...])"),
    "less": ProgramEntry("tools.lines:cat", "less [FILE]...  (cat)"),
    "ls": ProgramEntry("tools.filesystem:ls", "ls [-l] [FILE]..."),
    "mkdir": ProgramEntry("tools.filesystem:one_folder", "mkdir FOLDER  (does nothing)"),
    "more": ProgramEntry("tools.lines:cat", "more [FILE]...  (cat)"),
    "mv": ProgramEntry("tools.filesystem:mv", "mv [-f] SOURCE... TARGET"),
    "nano": ProgramEntry("tools.filesystem:edit", "nano [+LINE] FILE  (opens the editor)"),
    "printf": ProgramEntry("tools.printing:printf", "printf FORMAT [ARGUMENT]..."),
    "pwd": ProgramEntry("tools.filesystem:pwd", "pwd"),
    "rm": ProgramEntry("tools.filesystem:rm", "rm [-rf] FILE..."),
    "sed": ProgramEntry("tools.sed:main", "sed [-nEi] [-e] SCRIPT [FILE]...  (commands: s d p a i c q = { })"),
    "seq": ProgramEntry("tools.printing:seq", "seq [-w] [-s SEPARATOR] [FIRST [STEP]] LAST"),
    "sleep": ProgramEntry("tools.control:sleep", "sleep N[s|m|h|d]  (moves the simulated clock at once)"),
    "sort": ProgramEntry("tools.sort:main", "sort [-rnhVufbs] [-k FIELD[,FIELD]] [-t SEPARATOR] [FILE]..."),
    "source": ProgramEntry("tools.control:source", "source FILE  (runs its commands)"),
    "su": ProgramEntry("tools.control:su", "su  (does nothing)"),
    "sudo": ProgramEntry("tools.control:sudo", "sudo COMMAND  (just runs it)"),
    "tail": ProgramEntry("tools.lines:tail", "tail [-n [+]N] [-c N] [FILE]..."),
    "tee": ProgramEntry("tools.filesystem:tee", "tee [-a] [FILE]..."),
    "test": ProgramEntry(
        "tools.conditions:main", "test [!] -n|-z TEXT | -d|-e|-f|-s FILE | A =|!=|-eq|-ne|-lt|-le|-gt|-ge B"
    ),
    "touch": ProgramEntry("tools.filesystem:touch", "touch FILE..."),
    "tr": ProgramEntry("tools.columns:tr", "tr [-ds] SET [SET]"),
    "true": ProgramEntry("tools.control:succeed", "true"),
    "unalias": ProgramEntry("tools.environment:unalias", "unalias NAME..."),
    "uniq": ProgramEntry("tools.lines:uniq", "uniq [-cdui] [FILE]"),
    "unset": ProgramEntry("tools.environment:unset", "unset NAME..."),
    "vi": ProgramEntry("tools.filesystem:edit", "vi [+LINE] FILE  (opens the editor)"),
    "vim": ProgramEntry("tools.filesystem:edit", "vim [+LINE] FILE  (opens the editor)"),
    "watch": ProgramEntry("tools.control:watch", "watch [-n SECONDS] [-d] COMMAND  (runs it once)"),
    "wc": ProgramEntry("tools.lines:wc", "wc [-lwcm] [FILE]..."),
    "wget": ProgramEntry("tools.web:wget", "wget [-q] [-O FILE] URL  (a file on k8s.io or GitHub)"),
    "xargs": ProgramEntry("tools.control:xargs", "xargs [-rt] [-n N] [-L N] [-I TEXT] [COMMAND]"),
}
# Tutorials use these on real machines, so a guess at a misspelling would mislead.
NEED_A_MACHINE = frozenset(
    {"apt", "apt-get", "crictl", "ctr", "dnf", "docker", "journalctl", "kind", "kubeadm", "minikube"}
    | {"nerdctl", "ping", "reboot", "scp", "shutdown", "ssh", "systemctl", "yum"}
)
RUN_SCRIPTS = ("bash", "sh")
FETCH_FILES = ("git",)
SWITCHERS = {"kubectx": ("use-context",), "kubens": ("set-context", "--current", "--namespace")}
WRAPPERS = ("k0s", "k3s", "microk8s", "minikube", "oc")
SHORT_FOR_KUBECTL = re.compile(
    r"(?:k[a-z]{1,2}|kubecolor|kubectl\.exe) (?:-n \S++ )?"
    r"(?:get|describe|apply|create|delete|run|label|taint|cordon|uncordon|drain|scale|rollout|edit|patch|set|expose)\b"
)
VIM_SETTING = re.compile(
    r":?set (?:no)?(?:tabstop|ts|expandtab|et|shiftwidth|sw|softtabstop|sts|number|nu|autoindent|ai|paste|smartindent"
    r"|si|cursorline|cursorcolumn|cuc|list|hlsearch|smarttab)\b"
)
OWN_HELP = ("kubectl", "sim", "echo")


def run_program(name: str, call: Invocation) -> int:
    """Run one program, turn its refusal into output, and settle the cluster."""
    call.cluster.spend(PROGRAM_COST)
    try:
        status = _start(name, call)
    except ToolError as error:
        status = report(call, CommandError(f"{name}: {error.text}", error.status, error.hint))
    except CommandError as error:
        status = report(call, error)
    except ApiError as error:
        status = report(call, CommandError(f"Error from server ({error.reason}): {error.message}"))
    if call.cluster.store.journal or name in ("kubectl", "sim"):
        call.cluster.settle()
    return status


def report(call: Invocation, error: CommandError) -> int:
    call.err(error.text)
    if error.hint:
        call.hints.append(error.hint)
    return error.status


def _start(name: str, call: Invocation) -> int:
    if VIM_SETTING.match(" ".join([name, *call.args[:1]])):
        call.hints.append(Hint(Message("That is a setting for vim. The editor here needs none.")))
        return 0
    if name not in PROGRAMS:
        raise CommandError(f"bash: {name[:200]}: command not found", 127, _advice(name, call))
    if call.depth > MAX_DEPTH:
        raise ToolError(f"programs can run one another at most {MAX_DEPTH} deep here")
    if call.args == ["--help"] and name not in OWN_HELP:
        call.out(f"Usage: {PROGRAMS[name].usage}")
        return 0
    module, function = PROGRAMS[name].place.split(":")
    program: Program = getattr(import_module(f"scheduling.terminal.{module}"), function)
    return program(call)


def _advice(name: str, call: Invocation) -> Hint:
    if name in WRAPPERS and (name == "oc" or "kubectl" in call.args[:1]):
        words = call.args if name == "oc" else call.args[1 + (call.args[1:2] == ["--"]) :]
        return _as_kubectl([name, *call.args[: len(call.args) - len(words)]], ["kubectl"], words)
    if SHORT_FOR_KUBECTL.match(" ".join([name, *call.args[:3]])):
        message = Message("%(name)s looks like the page's own name for kubectl.", name=name)
        script = f"alias {name}=kubectl\n{shlex.join([name, *call.args])}"
        return Hint(message, Message("Run it"), script, Need("alias", name))
    if name in RUN_SCRIPTS or name.endswith(".sh"):
        return Hint(Message("Script files cannot be run here. Paste their commands instead."))
    if name == "set" and (hint := unsupported(name).hint):
        return hint
    if name in FETCH_FILES:
        return Hint(NO_NETWORK)
    if name == "helm":
        message = Message(
            "Helm does not run in this terminal. Use your own through Connect, in the title's menu, or paste what "
            "helm template prints."
        )
        return Hint(message)
    if name == "ssh":
        message = Message(
            "There is no machine to log in to, so any commands after ssh run here. sim adds, stops and starts nodes."
        )
        return Hint(message, Message("Show what sim does"), "sim --help")
    if name in ("exit", "logout"):
        return Hint(Message("There is no shell to leave, so any commands after %(name)s still run.", name=name))
    if name in SWITCHERS and len(call.args) == 1:
        return _as_kubectl([name], ["kubectl", "config", *SWITCHERS[name]], call.args)
    if name == "kubeadm":
        message = Message("kubeadm needs a real machine. sim kubeadm init gives a node the system pods that it would.")
        return Hint(message, Message("Show its help"), "sim kubeadm init --help")
    if name in NEED_A_MACHINE:
        message = Message(
            "%(name)s needs a real machine or a network, and there is neither here. sim adds, stops and starts nodes.",
            name=name,
        )
        return Hint(message, Message("Show what sim does"), "sim --help")
    call.cluster.spend(1000)
    if guess := closest(name, PROGRAMS):
        return Hint(Message("Did you mean %(choice)s?", choice=guess))
    return Hint(Message("This terminal has kubectl, sim and a few text tools."), Message("Show what works"), "help")


def _as_kubectl(typed: list[str], meant: list[str], rest: list[str]) -> Hint:
    need = Need("rewording", "", shlex.join(typed) + " ", shlex.join(meant) + " ")
    return Hint(Message("Here the command is plain kubectl."), Message("Run it"), shlex.join([*meant, *rest]), need)
