from scheduling.models.classroom import (
    AssignedLab,
    Assignment,
    Classroom,
    Delivery,
    KeptQuestion,
    LabResult,
    Question,
    Student,
    Vote,
)
from scheduling.models.clients import ApiKey, SecretValues, SideObject
from scheduling.models.head import Node, Pod, Resource
from scheduling.models.homework import Sitting, Variant
from scheduling.models.labs import Attempt, LabFile, RecoveryKey, TaskRecord
from scheduling.models.lessons import LessonFile, OwnLesson
from scheduling.models.lms import LmsCourse, LmsLink, LmsMark, LmsUser, Platform, UsedNonce
from scheduling.models.owners import Browser, Owner
from scheduling.models.scenarios import Branch, Entry, Scenario, Share
from scheduling.models.steps import Step

__all__ = [
    "ApiKey",
    "AssignedLab",
    "Assignment",
    "Attempt",
    "Branch",
    "Browser",
    "Classroom",
    "Delivery",
    "Entry",
    "KeptQuestion",
    "LabFile",
    "LabResult",
    "LessonFile",
    "LmsCourse",
    "LmsLink",
    "LmsMark",
    "LmsUser",
    "Node",
    "OwnLesson",
    "Owner",
    "Platform",
    "Pod",
    "Question",
    "RecoveryKey",
    "Resource",
    "Scenario",
    "SecretValues",
    "Share",
    "SideObject",
    "Sitting",
    "Step",
    "Student",
    "TaskRecord",
    "UsedNonce",
    "Variant",
    "Vote",
]
