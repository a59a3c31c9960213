"""Flags that several verbs share."""

from scheduling.engine.message import Message
from scheduling.terminal.kubectl.flags import Flag, not_simulated

NO_KUSTOMIZE = Message(
    "Kustomize is not simulated. Run kubectl kustomize on your own computer, and paste what it prints."
)

GLOBAL = (
    Flag("namespace", "string", "The namespace to work in, for this command only.", short="n"),
    Flag("context", "string", "The context to use. All lead to one cluster."),
    Flag("request-timeout", "string", "Makes no difference here: every answer comes at once."),
    Flag("help", "bool", "Show this help.", short="h"),
    *not_simulated("as", "as-group", "as-uid", "cache-dir", "certificate-authority", "client-certificate"),
    *not_simulated("client-key", "cluster", "disable-compression", "insecure-skip-tls-verify", "kubeconfig", "kuberc"),
    *not_simulated("log-flush-frequency", "match-server-version", "password", "profile", "profile-output"),
    *not_simulated("server/s", "tls-server-name", "token", "user", "username", "v/v", "vmodule"),
    *not_simulated("warnings-as-errors"),
)

PATCH_TYPES = ("json", "merge", "strategic")

ALL = Flag("all", "bool", "Choose every object of the type in the namespace.")
ALL_NAMESPACES = Flag("all-namespaces", "bool", "Look in every namespace.", short="A")
SELECTOR = Flag("selector", "string", "Choose by label: app=web, tier!=db, 'env in (dev,test)'.", short="l")
FIELD_SELECTOR = Flag("field-selector", "string", "Choose by field, such as spec.nodeName=node-1.")
IGNORE_NOT_FOUND = Flag("ignore-not-found", "bool", "Say nothing about objects that do not exist.")
FILES = (
    Flag("filename", "list", "A file or directory of this scenario, or - for what is piped in.", short="f"),
    Flag("recursive", "bool", "Also read the directories inside the one given to -f.", short="R"),
    *not_simulated("kustomize/k", because=NO_KUSTOMIZE),
)
DRY_RUN = Flag(
    "dry-run",
    "string",
    "Change nothing: client only builds the object, server also checks it and fills in defaults.",
    default="none",
    bare="unchanged",
    choices=("none", "client", "server"),
)
VALIDATE = Flag(
    "validate",
    "string",
    "What an unknown field does: strict refuses it, warn and ignore drop it.",
    default="strict",
    bare="strict",
    choices=("strict", "warn", "ignore"),
)
FIELD_MANAGER = Flag("field-manager", "string", "The name under which the server records the fields that this sets.")
SHOW_MANAGED_FIELDS = Flag("show-managed-fields", "bool", "Keep managedFields in YAML and JSON.")
OUTPUT = (
    Flag(
        "output", "string", "Print the object in this format.", short="o", choices=("yaml", "json", "name", "jsonpath=")
    ),
    SHOW_MANAGED_FIELDS,
    *not_simulated("template", "allow-missing-template-keys"),
)
WRITING = (DRY_RUN, *OUTPUT, FIELD_MANAGER)
SAVE_CONFIG = Flag("save-config", "bool", "Keep the object in its last-applied annotation, as apply does.")
RECORD = Flag("record", "bool", "Keep this command in the kubernetes.io/change-cause annotation (deprecated).")
