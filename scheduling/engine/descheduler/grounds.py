"""Why a plugin wants a pod evicted. Steps store a code with its values, so the codes never change."""

from copy import copy

from scheduling.engine.happening_data import Ground
from scheduling.engine.message import Message

SENTENCES = {
    "overused": Message("%(node)s is above the target (requested: %(usage)s)."),
    "underused": Message("%(node)s is underused (requested: %(usage)s)."),
    "duplicate": Message("%(node)s has %(count)s evictable pods of this workload, and an even share is %(share)s."),
    "skew": Message("%(domain)s has %(count)s of these pods and %(other)s has %(fewest)s, with a maxSkew of %(skew)s."),
    "taint": Message("It does not tolerate the taint %(taint)s of %(node)s."),
    "required": Message("%(node)s no longer matches its required node affinity or its nodeSelector."),
    "preferred": Message("Its preferred node affinity gives %(node)s %(weight)s, and %(best)s %(most)s."),
    "anti-affinity": Message("Its anti-affinity forbids it to share a %(key)s with %(other)s."),
    "age": Message("It is older than %(seconds)s s."),
    "failed": Message("It has failed."),
    "restarts": Message("Its restarts (%(count)s) have reached the threshold of %(threshold)s."),
}


def sentence(ground: Ground) -> Message:
    message = copy(SENTENCES[ground["code"]])
    message.values = ground["values"]
    return message
