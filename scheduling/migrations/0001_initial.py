import uuid

import django.db.models.deletion
import django.utils.timezone
from django.db import migrations, models

import scheduling.models.classroom
import scheduling.models.fields


class Migration(migrations.Migration):
    initial = True

    dependencies = []

    operations = [
        migrations.CreateModel(
            name="Assignment",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("title", models.CharField(max_length=200)),
                ("asks_student_id", models.BooleanField(default=False)),
                ("withholds_solutions", models.BooleanField(default=False)),
            ],
            options={
                "ordering": ["-pk"],
            },
        ),
        migrations.CreateModel(
            name="Classroom",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("slug", models.SlugField(default=scheduling.models.fields.new_slug, unique=True)),
                ("code", models.CharField(default=scheduling.models.classroom.new_code, max_length=6, unique=True)),
                ("title", models.CharField(max_length=200)),
                (
                    "focus",
                    scheduling.models.fields.PackedJSONField(
                        default=dict, help_text="What the teacher has selected, and the frame of a slow motion"
                    ),
                ),
                ("updated", models.DateTimeField(default=django.utils.timezone.now)),
            ],
        ),
        migrations.CreateModel(
            name="Owner",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("created", models.DateTimeField(auto_now_add=True)),
            ],
        ),
        migrations.CreateModel(
            name="AssignedLab",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("lab", models.SlugField()),
                ("title", models.CharField(max_length=200)),
                ("tasks", models.PositiveIntegerField()),
                (
                    "assignment",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="labs", to="scheduling.assignment"
                    ),
                ),
            ],
            options={
                "ordering": ["pk"],
            },
        ),
        migrations.AddField(
            model_name="assignment",
            name="classroom",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE, related_name="assignments", to="scheduling.classroom"
            ),
        ),
        migrations.CreateModel(
            name="LabFile",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("slug", models.SlugField(default=scheduling.models.fields.new_slug, unique=True)),
                ("title", models.CharField(max_length=200)),
                ("text", models.TextField()),
                ("created", models.DateTimeField(auto_now_add=True)),
                (
                    "owner",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT, related_name="lab_files", to="scheduling.owner"
                    ),
                ),
            ],
        ),
        migrations.AddField(
            model_name="classroom",
            name="owner",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE, related_name="classrooms", to="scheduling.owner"
            ),
        ),
        migrations.CreateModel(
            name="Browser",
            fields=[
                ("digest", models.CharField(max_length=64, primary_key=True, serialize=False)),
                (
                    "owner",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="browsers", to="scheduling.owner"
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="RecoveryKey",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("digest", models.CharField(max_length=64, unique=True)),
                (
                    "owner",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE, related_name="recovery_key", to="scheduling.owner"
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Scenario",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("slug", models.SlugField(default=scheduling.models.fields.new_slug, unique=True)),
                ("title", models.CharField(max_length=200)),
                (
                    "origin",
                    models.CharField(blank=True, help_text="What it belongs to, such as lab:taints", max_length=200),
                ),
                (
                    "made_by",
                    models.CharField(help_text="Identifies the page whose first change made it", max_length=64),
                ),
                ("created", models.DateTimeField(auto_now_add=True)),
                ("updated", models.DateTimeField(db_index=True, default=django.utils.timezone.now)),
                ("start", models.PositiveIntegerField(help_text="The number of the step that reset returns to")),
                ("version", models.PositiveIntegerField(default=0, help_text="Goes up by one with every write")),
                (
                    "recent_keys",
                    models.JSONField(default=list, help_text="[idempotency key, version] of the latest writes"),
                ),
                ("size", models.BigIntegerField(default=0, help_text="Bytes of history written")),
                (
                    "clock_mode",
                    models.CharField(
                        choices=[("auto", "Auto"), ("playing", "Playing"), ("paused", "Paused")],
                        default="auto",
                        max_length=10,
                    ),
                ),
                ("speed", models.PositiveIntegerField(default=1)),
                ("played", models.FloatField(default=0, help_text="Simulated seconds past the head, at the anchor")),
                (
                    "anchor",
                    models.FloatField(
                        help_text="The Unix time since which the clock has played; null if still", null=True
                    ),
                ),
                (
                    "owner",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="scenarios", to="scheduling.owner"
                    ),
                ),
            ],
        ),
        migrations.AddField(
            model_name="classroom",
            name="scenario",
            field=models.ForeignKey(
                help_text="Being presented",
                null=True,
                on_delete=django.db.models.deletion.SET_NULL,
                related_name="+",
                to="scheduling.scenario",
            ),
        ),
        migrations.CreateModel(
            name="Attempt",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("lab", models.SlugField(help_text="The slug of a built-in lab or of a LabFile")),
                ("tasks_done", models.PositiveIntegerField(default=0, help_text="Also the index of the current task")),
                (
                    "moves",
                    scheduling.models.fields.PackedJSONField(
                        default=list, help_text="What `labs.progress.replay` needs to reach the same progress"
                    ),
                ),
                (
                    "script",
                    scheduling.models.fields.PackedJSONField(
                        default=list, help_text="The commands in force after those moves"
                    ),
                ),
                ("restarts", models.PositiveIntegerField(default=0)),
                ("started", models.DateTimeField(auto_now_add=True)),
                (
                    "advanced",
                    models.DateTimeField(default=django.utils.timezone.now, help_text="When the current task began"),
                ),
                ("updated", models.DateTimeField(auto_now=True)),
                ("finished", models.DateTimeField(null=True)),
                (
                    "owner",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="attempts", to="scheduling.owner"
                    ),
                ),
                (
                    "scenario",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE, related_name="attempt", to="scheduling.scenario"
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Step",
            fields=[
                ("outcome", scheduling.models.fields.PackedJSONField()),
                ("id", models.UUIDField(default=uuid.uuid4, primary_key=True, serialize=False)),
                ("number", models.PositiveIntegerField(help_text="How many steps come before it")),
                ("summary", models.CharField(help_text="The start of the command", max_length=200)),
                ("now", models.BigIntegerField(help_text="Simulated seconds, after the step")),
                (
                    "waited",
                    models.BigIntegerField(default=0, help_text="Seconds that the clock played before the command"),
                ),
                (
                    "records",
                    models.BinaryField(help_text="Packed [kind, namespace, name, object or null] for each change"),
                ),
                (
                    "backlog",
                    models.PositiveIntegerField(help_text="Records since the last snapshot; 0 if `records` is one"),
                ),
                (
                    "setup",
                    scheduling.models.fields.PackedJSONField(
                        help_text="On a first step, the scenario file that leads to it", null=True
                    ),
                ),
                (
                    "parent",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.DO_NOTHING,
                        related_name="children",
                        to="scheduling.step",
                    ),
                ),
            ],
            options={
                "abstract": False,
            },
        ),
        migrations.CreateModel(
            name="Share",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("slug", models.SlugField(default=scheduling.models.fields.new_slug, unique=True)),
                ("title", models.CharField(max_length=200)),
                ("created", models.DateTimeField(auto_now_add=True)),
                (
                    "owner",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT, related_name="shares", to="scheduling.owner"
                    ),
                ),
                (
                    "step",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT, related_name="shares", to="scheduling.step"
                    ),
                ),
            ],
        ),
        migrations.AddField(
            model_name="scenario",
            name="head",
            field=models.ForeignKey(
                help_text="The step shown",
                on_delete=django.db.models.deletion.PROTECT,
                related_name="+",
                to="scheduling.step",
            ),
        ),
        migrations.AddField(
            model_name="scenario",
            name="tip",
            field=models.ForeignKey(
                help_text="The last step that redo reaches",
                on_delete=django.db.models.deletion.PROTECT,
                related_name="+",
                to="scheduling.step",
            ),
        ),
        migrations.CreateModel(
            name="Question",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("namespace", models.CharField(max_length=253)),
                ("pod", models.CharField(max_length=253)),
                (
                    "command",
                    models.TextField(
                        blank=True, help_text="What the reveal runs; empty if the teacher makes the change"
                    ),
                ),
                ("choices", models.JSONField()),
                ("actual", models.CharField(blank=True, help_text="Empty until it is revealed", max_length=253)),
                ("tied", models.JSONField(default=list, help_text="The other nodes that were right too")),
                (
                    "classroom",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE, related_name="question", to="scheduling.classroom"
                    ),
                ),
                (
                    "step",
                    models.ForeignKey(
                        help_text="Votes count while this is shown",
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to="scheduling.step",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Student",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("nickname", models.CharField(max_length=40)),
                ("number", models.CharField(blank=True, help_text="The student ID", max_length=40)),
                ("handed_in", models.BooleanField(default=False)),
                (
                    "classroom",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="students",
                        to="scheduling.classroom",
                    ),
                ),
                (
                    "owner",
                    models.ForeignKey(
                        help_text="Null if they left or handed in a file",
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="enrolments",
                        to="scheduling.owner",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="LabResult",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("lab", models.SlugField()),
                ("tasks_done", models.PositiveIntegerField(default=0, help_text="The most that were ever done")),
                (
                    "marks",
                    models.JSONField(
                        default=dict, help_text="By the task's index, whether the first prediction was right"
                    ),
                ),
                ("failed_tries", models.PositiveIntegerField(default=0)),
                ("solutions_shown", models.PositiveIntegerField(default=0)),
                ("finished", models.DateTimeField(null=True)),
                ("task", models.PositiveIntegerField(default=0, help_text="The index of the task being worked on")),
                ("task_tries", models.PositiveIntegerField(default=0)),
                ("task_began", models.DateTimeField(default=django.utils.timezone.now)),
                ("updated", models.DateTimeField(default=django.utils.timezone.now)),
                (
                    "student",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="results",
                        to="scheduling.student",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="TaskRecord",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("index", models.PositiveIntegerField()),
                (
                    "failed_tries",
                    models.PositiveIntegerField(default=0, help_text="Wrong answers, and changes that missed the goal"),
                ),
                ("solution_shown", models.BooleanField(default=False)),
                ("finished", models.DateTimeField(null=True)),
                ("answer", models.CharField(blank=True, help_text="Of a prediction", max_length=253)),
                ("actual", models.CharField(blank=True, help_text="What the simulator did", max_length=253)),
                ("tied", models.JSONField(default=list, help_text="The other nodes that were right too")),
                (
                    "attempt",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="tasks",
                        to="scheduling.attempt",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Vote",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("choice", models.CharField(max_length=253)),
                (
                    "owner",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="+", to="scheduling.owner"
                    ),
                ),
                (
                    "question",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="votes",
                        to="scheduling.question",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Resource",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("kind", models.TextField()),
                ("namespace", models.TextField(blank=True)),
                ("name", models.TextField()),
                ("manifest", scheduling.models.fields.PackedJSONField()),
                (
                    "scenario",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="%(class)ss",
                        to="scheduling.scenario",
                    ),
                ),
            ],
            options={
                "abstract": False,
                "constraints": [
                    models.UniqueConstraint(fields=("scenario", "kind", "namespace", "name"), name="one_resource")
                ],
            },
        ),
        migrations.CreateModel(
            name="Pod",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("kind", models.TextField()),
                ("namespace", models.TextField(blank=True)),
                ("name", models.TextField()),
                ("manifest", scheduling.models.fields.PackedJSONField()),
                ("node_name", models.TextField(blank=True)),
                ("phase", models.TextField()),
                ("priority", models.BigIntegerField()),
                (
                    "scenario",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="%(class)ss",
                        to="scheduling.scenario",
                    ),
                ),
            ],
            options={
                "abstract": False,
                "constraints": [
                    models.UniqueConstraint(fields=("scenario", "kind", "namespace", "name"), name="one_pod")
                ],
            },
        ),
        migrations.CreateModel(
            name="Node",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("kind", models.TextField()),
                ("namespace", models.TextField(blank=True)),
                ("name", models.TextField()),
                ("manifest", scheduling.models.fields.PackedJSONField()),
                ("ready", models.BooleanField()),
                ("unschedulable", models.BooleanField()),
                ("labels", models.JSONField()),
                ("taints", models.JSONField()),
                (
                    "scenario",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="%(class)ss",
                        to="scheduling.scenario",
                    ),
                ),
            ],
            options={
                "abstract": False,
                "constraints": [
                    models.UniqueConstraint(fields=("scenario", "kind", "namespace", "name"), name="one_node")
                ],
            },
        ),
        migrations.CreateModel(
            name="Entry",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("outcome", scheduling.models.fields.PackedJSONField()),
                (
                    "version",
                    models.IntegerField(help_text="The scenario's version after it; up to 0 for inherited steps"),
                ),
                (
                    "scenario",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="entries",
                        to="scheduling.scenario",
                    ),
                ),
            ],
            options={
                "constraints": [
                    models.UniqueConstraint(fields=("scenario", "version"), name="one_entry_for_a_version")
                ],
            },
        ),
        migrations.AddConstraint(
            model_name="attempt",
            constraint=models.UniqueConstraint(fields=("owner", "lab"), name="one_attempt_for_a_lab"),
        ),
        migrations.AddConstraint(
            model_name="scenario",
            constraint=models.UniqueConstraint(fields=("owner", "made_by"), name="one_copy_for_a_page"),
        ),
        migrations.AddConstraint(
            model_name="student",
            constraint=models.UniqueConstraint(fields=("classroom", "owner"), name="one_student_for_an_owner"),
        ),
        migrations.AddConstraint(
            model_name="labresult",
            constraint=models.UniqueConstraint(fields=("student", "lab"), name="one_result_for_a_lab"),
        ),
        migrations.AddConstraint(
            model_name="taskrecord",
            constraint=models.UniqueConstraint(fields=("attempt", "index"), name="one_record_for_a_task"),
        ),
        migrations.AddConstraint(
            model_name="vote",
            constraint=models.UniqueConstraint(fields=("question", "owner"), name="one_vote_each"),
        ),
    ]
